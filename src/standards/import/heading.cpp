// The subject and business keys of an imported type, which no source states in so many words.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "standards/built_in.hpp"
#include "standards/catalog.hpp"
#include "standards/import/draft.hpp"

namespace waybill::standards::import {
namespace {

constexpr std::array<std::array<std::string_view, 2>, 29> x12_subjects{{
    {"211", "bill of lading"},
    {"270", "eligibility inquiry"},
    {"271", "eligibility response"},
    {"276", "claim inquiry"},
    {"277", "claim status"},
    {"278", "services review"},
    {"812", "adjustment"},
    {"830", "forecast"},
    {"832", "catalog"},
    {"834", "enrollment"},
    {"835", "payment"},
    {"837", "claim"},
    {"840", "request for quote"},
    {"843", "quote"},
    {"844", "account adjustment"},
    {"845", "price authorization"},
    {"849", "adjustment response"},
    {"852", "activity report"},
    {"861", "goods receipt"},
    {"862", "shipping schedule"},
    {"864", "text message"},
    {"865", "change response"},
    {"867", "resale report"},
    {"869", "status inquiry"},
    {"870", "status report"},
    {"875", "order"},
    {"880", "invoice"},
    {"943", "stock transfer"},
    {"944", "transfer receipt"},
}};

/// The elements that number a document: an invoice, shipment, reference, warehouse order, order, ship notice,
/// adjustment, request for quote, catalog; and any EDIFACT document.
constexpr std::array<std::string_view, 9> x12_numbers{"76",  "145", "127", "285", "324",
                                                      "396", "475", "586", "684"};
constexpr std::array<std::string_view, 2> edifact_numbers{"1004", "C106"};

/// References that mean the same in every type.
constexpr std::array<KeySource, 5> x12_references{{
    {"order", to_tag("PRF"), {1, 1}},
    {"order", to_tag("REF"), {2, 1}, {1, 1}, "PO"},
    {"invoice", to_tag("REF"), {2, 1}, {1, 1}, "IV"},
    {"shipment", to_tag("REF"), {2, 1}, {1, 1}, "SI"},
    {"bill-of-lading", to_tag("REF"), {2, 1}, {1, 1}, "BM"},
}};
constexpr std::array<KeySource, 4> edifact_references{{
    {"order", to_tag("RFF"), {1, 2}, {1, 1}, "ON"},
    {"invoice", to_tag("RFF"), {1, 2}, {1, 1}, "IV"},
    {"shipment", to_tag("RFF"), {1, 2}, {1, 1}, "AAK"},
    {"delivery-note", to_tag("RFF"), {1, 2}, {1, 1}, "DQ"},
}};

const DraftPlace* find_place(const std::vector<DraftPlace>& places, Tag tag) {
  for (const DraftPlace& place : places) {
    if (to_tag(place.tag) == tag) return &place;
    if (const DraftPlace* const member = find_place(place.members, tag)) return member;
  }
  return nullptr;
}

/// The built-in type of the same id in another release, if there is one.
const Type* built_in_relative(const Draft& draft) {
  const std::string file = fmt::format("/{}.def", draft.id);
  for (const auto& [path, content] : built_in_files()) {
    if (!path.starts_with(draft.syntax) || !path.ends_with(file)) continue;
    const Result<const Type*> type = built_in_catalog().find(path.substr(0, path.rfind('.')));
    if (type && *type != nullptr) return *type;
  }
  return nullptr;
}

class Heading {
 public:
  explicit Heading(const Draft& draft) : draft_{draft}, x12_{draft.syntax == "x12"} {}

  /// A type keeps its keys from release to release, so that searches and ordering work across them.
  std::string like(const Type& relative) {
    begin(relative.subject(), relative.group());
    add_keys(relative.keys());
    return std::move(text_);
  }

  std::string derived() {
    const std::string subject = this->subject();
    begin(subject, draft_.group);
    // The first key is taken for the document's own number, so there are no others without it.
    if (!add_own_number(to_hyphenated(subject))) return std::move(text_);
    if (x12_) add_opening_order();
    add_keys(x12_ ? std::span<const KeySource>{x12_references} : edifact_references);
    return std::move(text_);
  }

 private:
  [[nodiscard]] std::string subject() const {
    for (const auto& [id, subject] : x12_subjects) {
      if (x12_ && id == draft_.id) return std::string{subject};
    }
    return draft_.subject.empty() ? "document" : draft_.subject;
  }

  void begin(std::string_view subject, std::string_view group) {
    text_ = fmt::format("type {} {}\n", draft_.id, subject);
    if (!group.empty()) text_ += fmt::format("  group {}\n", group);
  }

  /// It is in the opening segment; a payment's is in the TRN that follows.
  bool add_own_number(std::string_view kind) {
    const std::string_view opening = draft_.structure.front().tag;
    const std::string_view tag = !x12_ ? "BGM" : opening == "BPR" ? "TRN" : opening;
    own_ = find_element(tag, x12_ ? std::span<const std::string_view>{x12_numbers} : edifact_numbers);
    if (own_ != 0) add_key({kind, to_tag(tag), {own_, 1}});
    return own_ != 0;
  }

  void add_opening_order() {
    const std::string_view opening = draft_.structure.front().tag;
    const std::uint16_t order = find_element(opening, std::array<std::string_view, 1>{"324"});
    // An order response is numbered by its order, and is found under both names.
    if (order != 0 && (order != own_ || subject() != "order"))
      add_key({"order", to_tag(opening), {order, 1}});
  }

  /// The position of the first of `numbers` in the segment, or zero.
  [[nodiscard]] std::uint16_t find_element(std::string_view tag,
                                           std::span<const std::string_view> numbers) const {
    if (find_place(draft_.structure, to_tag(tag)) == nullptr) return 0;
    const std::vector<DraftPart>& parts = draft_.dictionary->segments.find(tag)->second.parts;
    const auto found = std::ranges::find_first_of(parts, numbers, {}, &DraftPart::number);
    return found == parts.end() ? 0 : static_cast<std::uint16_t>(found - parts.begin() + 1);
  }

  void add_keys(std::span<const KeySource> keys) {
    for (const KeySource& key : keys) add_key(key);
  }

  void add_key(const KeySource& key) {
    const DraftPlace* const place = find_place(draft_.structure, key.tag);
    if (place == nullptr) return;
    const auto value = element_name(place->tag, key.value);
    const auto qualifier = element_name(place->tag, key.qualifier);
    if (!value || (key.qualifier.element != 0 && !qualifier)) return;
    text_ += fmt::format("  key {} {}", key.kind, *value);
    text_ += qualifier ? fmt::format(" when {}={}\n", *qualifier, key.qualifier_code) : "\n";
  }

  [[nodiscard]] std::optional<std::string> element_name(const std::string& tag, Position position) const {
    const Dictionary& dictionary = *draft_.dictionary;
    const std::vector<DraftPart>& parts = dictionary.segments.at(tag).parts;
    if (position.element == 0 || position.element > parts.size()) return std::nullopt;
    const std::string name = fmt::format("{}{:02}", tag, position.element);
    const std::string& number = parts[position.element - 1].number;
    const std::size_t component = std::max<std::size_t>(position.component, 1);
    if (dictionary.elements.contains(number)) return component == 1 ? std::optional{name} : std::nullopt;
    if (component > dictionary.composites.at(number).parts.size()) return std::nullopt;
    return fmt::format("{}_{}", name, component);
  }

  const Draft& draft_;
  bool x12_;
  std::uint16_t own_ = 0;
  std::string text_;
};

}  // namespace

std::string heading_text(const Draft& draft) {
  const Type* const relative = built_in_relative(draft);
  return relative != nullptr ? Heading{draft}.like(*relative) : Heading{draft}.derived();
}

}  // namespace waybill::standards::import
