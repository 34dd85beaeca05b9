#include "standards/authoring/html_guide.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "standards/authoring/wording.hpp"

namespace waybill::standards {
namespace {

constexpr std::string_view head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 14px/1.45 system-ui, sans-serif; color: #1b1f24; max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 }
h2 { margin-top: 2.5rem; border-bottom: 2px solid }
h3 { margin: 2rem 0 0 }
h2, h3, h3 + p { break-after: avoid }
tr, section { break-inside: avoid }
p, ul { margin: .4rem 0 }
a { color: #0b57a4; text-decoration: none }
code { font-family: ui-monospace, monospace }
table { width: 100%; border-collapse: collapse; table-layout: fixed }
th { text-align: left; background: #eef1f4 }
th, td { padding: .2rem .5rem; border-bottom: 1px solid #d5dae0; vertical-align: top; overflow-wrap: anywhere }
.structure th:nth-child(n+3) { width: 13% }
.elements th { width: 12% }
.elements th:nth-child(2), .elements th:nth-child(7) { width: 22% }
.elements th:nth-child(3), .elements th:nth-child(6) { width: 8% }
.elements th:nth-child(5) { width: 16% }
.loop { font-weight: 600; background: #f7f8fa }
.quiet { color: #5c6570 }
@media print { body { font-size: 9pt; max-width: none; margin: 0 } a { color: inherit } }
</style>
)";

constexpr std::string_view legend =
    "Segments are sent in this order, between the header and the trailer. Neighbours that differ only in "
    "their "
    "qualifier may come in any order. A loop begins with its first segment, and what it requires is required "
    "only if the loop is sent; likewise a composite and its components. What is not listed must not be sent. "
    "The length of a number counts only its digits.";

std::string escaped(std::string_view text) {
  std::string out;
  for (const char letter : printable(text)) {
    if (std::string_view{"&<>\"'"}.find(letter) == std::string_view::npos) {
      out += letter;
    } else {
      out += fmt::format("&#{};", static_cast<int>(letter));
    }
  }
  return out;
}

std::string capitalised(std::string_view text) {
  std::string out{text};
  if (!out.empty()) out.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(out.front())));
  return out;
}

std::string codes_of(const CodeSet* codes) {
  return codes == nullptr ? "" : fmt::to_string(fmt::join(codes->listed(), ", "));
}

std::string_view usage_of(const Place& place) {
  return !place.used ? "Not used" : place.required ? "Required" : "Optional";
}

std::string title_of(const Place& place) { return capitalised(place_in_words(place)); }

std::string repeat_of(const Place& place) {
  const std::uint32_t shared = place.namesakes != nullptr ? place.namesakes->limit.allowed : unbounded;
  return place.used ? repeat_in_words(std::min(place.limit.allowed, shared)) : "";
}

/// "N1 loop (ST, BT)"
std::string name_of(const Place& place) {
  const std::string codes = codes_of(place.qualifier.codes);
  return fmt::format("{}{}{}", place.segment->key.name(), place.loop ? " loop" : "",
                     codes.empty() ? "" : " (" + codes + ")");
}

class Page {
 public:
  explicit Page(const Type& type) : type_{type}, places_{type.places()} {
    for (std::size_t at = 1; at < places_.size(); at = places_[at].used ? at + 1 : places_[at].end) {
      // A forbidden qualifier is shown, or it would seem to fall under the namesake that takes any.
      if (places_[at].used || places_[at].qualifier.codes != nullptr) shown_.push_back(at);
    }
  }

  std::string write(std::string_view type_name) && {
    heading(type_name);
    structure();
    if (const auto totals = totals_in_words(type_); !totals.empty()) {
      add("<h2>Control totals</h2>\n");
      list(totals);
    }
    add("<h2>Segments</h2>\n");
    for (const std::size_t at : shown_) {
      if (places_[at].used) segment(at);
    }
    add("</html>\n");
    return std::move(out_);
  }

 private:
  template <class Any>
  using AsText = std::string;

  /// All that goes into the markup is escaped here.
  template <class... Texts>
  void add(fmt::format_string<AsText<Texts>...> markup, const Texts&... texts) {
    out_ += fmt::format(markup, escaped(fmt::to_string(texts))...);
  }

  void heading(std::string_view type_name) {
    const std::string document = fmt::format("{} {}", type_.id(), type_.subject());
    const std::string_view title = type_.guide_title().empty() ? document : type_.guide_title();
    out_ += head;
    add("<title>{0}</title>\n<h1>{0}</h1>\n", title);
    add("<p class=quiet>Implementation guide to the {} &middot; <code>{}</code>", document, type_name);
    if (!type_.group().empty()) add(" &middot; functional group <code>{}</code>", type_.group());
    add("</p>\n");
  }

  void structure() {
    add("<h2>Structure</h2>\n<p>{}</p>\n", legend);
    add("<table class=structure>\n<thead><tr><th>Segment<th>Holds<th>Usage<th>Repeats</thead>\n");
    for (const std::size_t at : shown_) {
      const Place& place = places_[at];
      add(R"(<tr class="{}"><td style="padding-left: {}rem">)",
          !place.used  ? "quiet"
          : place.loop ? "loop"
                       : "",
          1.25 * place.depth - 0.75);
      if (place.used) {
        add("<a href=\"#place-{}\">{}</a>", at, name_of(place));
      } else {
        add("{}", name_of(place));
      }
      add("<td>{}<td>{}<td>{}\n", title_of(place), usage_of(place), repeat_of(place));
    }
    add("</table>\n");
  }

  void segment(std::size_t at) {
    const Place& place = places_[at];
    std::string path;
    for (std::uint16_t loop = place.parent; loop != 0; loop = places_[loop].parent) {
      path.insert(0, (places_[loop].parent == 0 ? ", in " : " \u203A ") + name_of(places_[loop]));
    }
    add("<section id=\"place-{}\">\n<h3>{} &ndash; {}</h3>\n", at, name_of(place), title_of(place));
    add("<p class=quiet>{}, {}{}</p>\n", usage_of(place), repeat_of(place), path);
    add("<table class=elements>\n"
        "<thead><tr><th>Element<th>Holds<th>Id<th>Usage<th>Type<th>Length<th>Codes</thead>\n");
    elements(place, *place.segment, false);
    add("</table>\n");
    std::vector<std::string> notes = conditions_in_words(type_, place);
    std::ranges::move(notes_in_words(*place.segment), std::back_inserter(notes));
    list(notes);
    add("</section>\n");
  }

  void elements(const Place& place, const Parts& parts, bool components) {
    const auto is_in = [](PositionSet positions, std::size_t at) { return (positions >> (at + 1) & 1) != 0; };
    for (std::size_t at = 0; at < parts.elements.size(); ++at) {
      const Element& element = parts.elements[at];
      const bool unused = is_in(parts.unused, at);
      add(R"(<tr class="{}"><td style="padding-left: {}rem")", unused ? "quiet" : "",
          components ? 1.25 : 0.5);
      if (!unused) {
        element_cells(place, element, is_in(parts.required, at));
        elements(place, element.components, true);
        continue;
      }
      const std::size_t first = at;
      while (at + 1 < parts.elements.size() && is_in(parts.unused, at + 1)) ++at;
      add(" colspan=3><code>{}</code>", element.key.name());
      if (at != first) add(" to <code>{}</code>", parts.elements[at].key.name());
      add("<td colspan=4>Not used\n");
    }
  }

  void element_cells(const Place& place, const Element& element, bool required) {
    const Qualifier& qualifier = place.qualifier;
    const bool qualifies =
        qualifier.codes != nullptr && &element_at(*place.segment, qualifier.position) == &element;
    const std::string repeats = element.repeat_max > 1 ? ", " + repeat_in_words(element.repeat_max) : "";
    std::string length = element.type == ValueType::composite ? "" : fmt::to_string(element.length_min);
    if (element.length_max != element.length_min) length += fmt::format("\u2013{}", element.length_max);
    add("><code>{}</code><td>{}<td>{}<td>{}{}<td>{}<td>{}<td><code>{}</code>\n", element.key.name(),
        capitalised(element.label), element.number, required || qualifies ? "Required" : "Optional", repeats,
        qualifies ? "Code" : type_in_words(element), length,
        codes_of(qualifies ? qualifier.codes : element.codes));
  }

  void list(const std::vector<std::string>& sentences) {
    if (sentences.empty()) return;
    add("<ul>\n");
    for (const std::string& sentence : sentences) add("<li>{}\n", sentence);
    add("</ul>\n");
  }

  const Type& type_;
  const std::vector<Place>& places_;
  std::vector<std::size_t> shown_;
  std::string out_;
};

}  // namespace

std::string html_guide(const Type& type, std::string_view type_name) { return Page{type}.write(type_name); }

}  // namespace waybill::standards
