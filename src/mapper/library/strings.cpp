#include <clocale>
#include <cstring>
#include <cwctype>

#include "mapper/engine/arithmetic.hpp"
#include "mapper/language/utf8.hpp"
#include "mapper/library/library.hpp"

namespace waybill::mapper {
namespace {

/// The first argument, whose reading is counted as work.
std::string_view subject(const Call& call) {
  call.machine.spend_on(call[0].as_string());
  return call[0].as_string();
}

/// Lays out compact JSON with a line for each item.
Value indented(std::string_view json, Machine& machine) {
  List<char> out{machine, json.size()};
  std::size_t depth = 0;
  const auto new_line = [&] {
    out.add('\n');
    for (std::size_t count = 0; count < 2 * depth; ++count) out.add(' ');
  };
  bool in_string = false;
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char letter = json[at];
    const bool closes = !in_string && (letter == '}' || letter == ']');
    const bool opens = !in_string && (letter == '{' || letter == '[');
    if (closes) --depth;
    if (closes) new_line();
    out.add(letter);
    if (letter == '"') {
      in_string = !in_string;
    } else if (letter == '\\' || (opens && (json[at + 1] == '}' || json[at + 1] == ']'))) {
      out.add(json[++at]);
    } else if (opens || (!in_string && letter == ',')) {
      depth += opens ? 1 : 0;
      new_line();
    } else if (!in_string && letter == ':') {
      out.add(' ');
    }
  }
  return Value::string({out.span().data(), out.size()});
}

Value string(const Call& call) {
  const std::string_view text = text_of(call[0], call.machine);
  const bool is_compound = call[0].is(Kind::array) || call[0].is(Kind::object);
  return is_compound && is_truthy(call[1], call.machine) ? indented(text, call.machine) : Value::string(text);
}

Value length(const Call& call) { return count_value(utf8::length(subject(call))); }

Value substring(const Call& call) {
  std::string_view text = call[0].as_string();
  std::int64_t start = call[1].exists() ? whole_number(call[1]) : 0;
  if (start < 0)
    start = std::max<std::int64_t>(0, start + static_cast<std::int64_t>(utf8::length(subject(call))));
  const std::string_view before = utf8::first(text, static_cast<std::size_t>(start));
  text.remove_prefix(before.size());
  if (call[2].exists())
    text = utf8::first(text, static_cast<std::size_t>(std::max<std::int64_t>(0, whole_number(call[2]))));
  call.machine.spend_on(call[2].exists() ? std::string_view{before.begin(), text.end()} : before);
  return Value::string(text);
}

Value substring_before(const Call& call) {
  if (!call[1].exists()) return call[0];
  const std::string_view text = call[0].as_string();
  return Value::string(text.substr(0, find_text(text, call[1].as_string(), call.machine)));
}

Value substring_after(const Call& call) {
  const std::string_view text = call[0].as_string();
  const std::string_view part = text_or(call[1], "");
  const std::size_t found = find_text(text, part, call.machine);
  return found == std::string_view::npos ? call[0] : Value::string(text.substr(found + part.size()));
}

Value recased_beyond_ascii(std::string_view text, bool upper, Machine& machine) {
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  if (unicode == nullptr) fail("D3001", "changing the case of letters beyond ASCII needs the C.UTF-8 locale");
  machine.spend(text.size());
  std::string out;
  while (!text.empty()) {
    const char32_t character = utf8::take(text);
    if (upper && character == U'ß') {
      out += "SS";
    } else {
      utf8::append(out, upper ? towupper_l(character, unicode) : towlower_l(character, unicode));
    }
  }
  return machine.string(out);
}

template <bool upper>
Value recased(const Call& call) {
  const std::string_view text = subject(call);
  char* const out = call.machine.allocate<char>(text.size());
  unsigned char all_bits = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const bool changes = static_cast<unsigned char>(byte - (upper ? 'a' : 'A')) < 26;
    out[at] = static_cast<char>(changes ? byte ^ 0x20 : byte);
    all_bits |= byte;
  }
  return all_bits < 0x80 ? Value::string({out, text.size()})
                         : recased_beyond_ascii(text, upper, call.machine);
}

Value trim(const Call& call) {
  const std::string_view text = subject(call);
  char* const first = call.machine.allocate<char>(text.size());
  char* end = first;
  bool space_due = false;
  for (const char letter : text) {
    if (letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r') {
      space_due = end != first;
      continue;
    }
    if (std::exchange(space_due, false)) *end++ = ' ';
    *end++ = letter;
  }
  return Value::string({first, end});
}

Value pad(const Call& call) {
  const std::string_view text = subject(call);
  const std::int64_t width = call[1].exists() ? whole_number(call[1]) : 0;
  const std::int64_t missing = std::abs(width) - static_cast<std::int64_t>(utf8::length(text));
  if (missing <= 0) return call[0];
  const std::string_view filler = text_or(call[2], "").empty() ? " " : call[2].as_string();
  call.machine.spend_on(filler);
  const std::size_t filler_length = std::max<std::size_t>(utf8::length(filler), 1);
  const std::size_t repeats = static_cast<std::size_t>(missing) / filler_length;
  const std::string_view last = utf8::first(filler, static_cast<std::size_t>(missing) % filler_length);

  const std::size_t size = text.size() + repeats * filler.size() + last.size();
  char* const first = call.machine.allocate<char>(size);
  std::ranges::copy(text, width > 0 ? first : first + size - text.size());
  char* at = width > 0 ? first + text.size() : first;
  for (std::size_t count = 0; count < repeats; ++count) at = std::ranges::copy(filler, at).out;
  std::ranges::copy(last, at);
  return Value::string({first, size});
}

Value join(const Call& call) {
  const auto items = call[0].items();
  if (items.size() <= 1) return items.empty() ? Value::string("") : items.front();
  const std::string_view separator = text_or(call[1], "");
  std::size_t size = (items.size() - 1) * separator.size();
  for (const Value item : items) size += item.as_string().size();
  char* const first = call.machine.allocate<char>(size);
  char* end = std::ranges::copy(items.front().as_string(), first).out;
  for (const Value item : items.subspan(1))
    end = std::ranges::copy(item.as_string(), std::ranges::copy(separator, end).out).out;
  return Value::string({first, end});
}

constexpr std::array functions = std::to_array<BuiltinDefinition>({
    {"string", "x-b?", string},
    {"length", "s-", length},
    {"substring", "s-nn?", substring},
    {"substringBefore", "s-s", substring_before},
    {"substringAfter", "s-s", substring_after},
    {"lowercase", "s-", recased<false>},
    {"uppercase", "s-", recased<true>},
    {"trim", "s-", trim},
    {"pad", "s-ns?", pad},
    {"join", "a<s>s?", join},
});

}  // namespace

Library string_functions() { return functions; }

std::size_t find_text(std::string_view text, std::string_view part, Machine& machine) {
  if (part.empty()) return 0;
  if (part.size() > text.size()) return std::string_view::npos;
  const auto* const found =
      static_cast<const char*>(memmem(text.data(), text.size(), part.data(), part.size()));
  const std::size_t start = found == nullptr ? text.size() : static_cast<std::size_t>(found - text.data());
  machine.spend_on(text.substr(0, start + part.size()));
  return found == nullptr ? std::string_view::npos : start;
}

}  // namespace waybill::mapper
