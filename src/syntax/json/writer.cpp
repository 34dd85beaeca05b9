#include <algorithm>
#include <array>
#include <cstring>

#include "syntax/json/json.hpp"

namespace waybill::json {
namespace {

using document::Kind;
using document::Value;

bool is_plain(unsigned char byte) { return byte >= 0x20 && byte < 0x80 && byte != '"' && byte != '\\'; }

/// Copies one word of text. The result is zero if each of its bytes is_plain.
template <class Word>
Word copy_word(const char* from, char* to) {
  constexpr Word ones = static_cast<Word>(~Word{0}) / 255;
  Word word;
  std::memcpy(&word, from, sizeof word);
  std::memcpy(to, &word, sizeof word);
  return (word | (word - ones * 0x20) | ((word ^ (ones * '"')) - ones) | ((word ^ (ones * '\\')) - ones)) &
         (ones * 0x80);
}

/// Copies `text`, and says whether it may stand in a JSON string as it is.
[[gnu::always_inline]] inline bool copy_if_plain(std::string_view text, char* to) {
  const char* const from = text.data();
  const std::size_t size = text.size();
  if (size >= 8) {
    std::uint64_t special = copy_word<std::uint64_t>(from + size - 8, to + size - 8);
    for (std::size_t at = 0; at + 8 < size; at += 8) special |= copy_word<std::uint64_t>(from + at, to + at);
    return special == 0;
  }
  if (size >= 4) {
    return (copy_word<std::uint32_t>(from, to) | copy_word<std::uint32_t>(from + size - 4, to + size - 4)) ==
           0;
  }
  for (const char byte : text) {
    if (!is_plain(static_cast<unsigned char>(byte))) return false;
    *to++ = byte;
  }
  return true;
}

/// The length of the well-formed multi-byte character that starts `text`, or zero (RFC 3629, section 4).
std::size_t character_bytes(std::string_view text) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
  const unsigned char lead = byte(0);
  const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return 0;
  const unsigned char second_min = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const unsigned char second_max = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (byte(1) < second_min || byte(1) > second_max) return 0;
  for (std::size_t at = 2; at < size; ++at) {
    if ((byte(at) & 0xC0) != 0x80) return 0;
  }
  return size;
}

/// Gathers output on the stack, since appending each small piece to a string costs more than making it.
/// Each function takes the place to write at and gives the next, which so stays in a register.
class Printer {
 public:
  explicit Printer(std::string& out) : out_{out} {}

  char* start(bool comma_due) { return comma_due ? put(buffer_.data(), ',') : buffer_.data(); }

  char* flush(const char* at) {
    out_.append(std::string_view{buffer_.data(), at});
    return buffer_.data();
  }

  /// Only for the few bytes of punctuation after a piece, for which room() always leaves space.
  static char* put(char* at, char byte) {
    *at = byte;
    return at + 1;
  }

  [[gnu::always_inline]] char* string(char* at, std::string_view text) {
    if (text.size() <= piece_max_bytes) [[likely]] {
      at = room(at);
      if (copy_if_plain(text, at + 1)) [[likely]]
        return put(put(at, '"') + text.size(), '"');
    }
    return escaped_string(at, text);
  }

  [[gnu::always_inline]] char* value(char* at, const Value& tree) {
    return tree.is(Kind::string) ? string(at, tree.as_string()) : other_value(room(at), tree);
  }

 private:
  static constexpr std::size_t piece_max_bytes = 256;
  static constexpr std::size_t punctuation_max_bytes = 8;

  /// Makes room for one piece and its punctuation.
  char* room(char* at) {
    return at <= buffer_.data() + buffer_.size() - piece_max_bytes - punctuation_max_bytes ? at : flush(at);
  }

  static char* put(char* at, std::string_view text) { return std::copy(text.begin(), text.end(), at); }

  static char* escape(char* at, unsigned char byte) {
    constexpr std::string_view named = "\"\\\b\f\n\r\t";
    constexpr std::string_view hex = "0123456789abcdef";
    const std::size_t name = named.find(static_cast<char>(byte));
    if (name != std::string_view::npos) return put(put(at, '\\'), "\"\\bfnrt"[name]);
    return put(put(put(at, "\\u00"), hex[byte >> 4]), hex[byte & 15]);
  }

  char* escaped_string(char* at, std::string_view text) {
    at = put(room(at), '"');
    while (!text.empty()) {
      at = room(at);
      const auto byte = static_cast<unsigned char>(text.front());
      std::size_t taken = 1;
      if (text.size() >= 8 && copy_word<std::uint64_t>(&text.front(), at) == 0) {
        taken = 8;
        at += taken;
      } else if (is_plain(byte)) {
        at = put(at, text.front());
      } else if (byte < 0x80) {
        at = escape(at, byte);
      } else if (const std::size_t size = character_bytes(text); size != 0) {
        taken = size;
        at = put(at, text.substr(0, size));
      } else {
        at = put(at, "\xEF\xBF\xBD");
      }
      text.remove_prefix(taken);
    }
    return put(at, '"');
  }

  char* array(char* at, std::span<const Value> items) {
    at = put(at, '[');
    for (const Value& item : items) at = put(value(at, item), ',');
    return put(room(items.empty() ? at : at - 1), ']');
  }

  char* object(char* at, std::span<const document::Member> members) {
    at = put(at, '{');
    for (const auto& member : members)
      at = put(value(put(string(at, member.key.name()), ':'), member.value), ',');
    return put(room(members.empty() ? at : at - 1), '}');
  }

  char* other_value(char* at, const Value& tree) {
    switch (tree.kind()) {
      case Kind::number:
        return tree.has_parts() ? Decimal::write(tree.as_parts(), at) : tree.as_number().write(at);
      case Kind::array:
        return array(at, tree.items());
      case Kind::object:
        return object(at, tree.members());
      case Kind::boolean:
        return put(at, tree.as_boolean() ? "true" : "false");
      case Kind::function:
        return put(at, "\"\"");  // As JSONata prints one.
      default:
        return put(at, "null");
    }
  }

  std::string& out_;
  std::array<char, 4096> buffer_;
};

}  // namespace

Writer& Writer::open(char bracket) {
  if (std::exchange(comma_due_, false)) out_ += ',';
  out_ += bracket;
  return *this;
}

Writer& Writer::close(char bracket) {
  out_ += bracket;
  comma_due_ = true;
  return *this;
}

Writer& Writer::begin_object() { return open('{'); }
Writer& Writer::end_object() { return close('}'); }
Writer& Writer::begin_array() { return open('['); }
Writer& Writer::end_array() { return close(']'); }

Writer& Writer::key(std::string_view name) {
  Printer printer{out_};
  printer.flush(Printer::put(printer.string(printer.start(std::exchange(comma_due_, false)), name), ':'));
  return *this;
}

Writer& Writer::value(std::string_view text) { return value(Value::string(text)); }

Writer& Writer::value(Value tree) {
  Printer printer{out_};
  printer.flush(printer.value(printer.start(std::exchange(comma_due_, true)), tree));
  return *this;
}

Writer& Writer::value(const document::Diagnostic& diagnostic) {
  return begin_object()
      .member("severity", diagnostic.severity == document::Severity::error ? "error" : "warning")
      .member("rule", diagnostic.rule)
      .member("message", diagnostic.message)
      .member("offset_bytes", diagnostic.offset_bytes)
      .member_if_set("transaction", diagnostic.transaction)
      .member_if_set("subject", diagnostic.subject)
      .member_if_set("key", diagnostic.key)
      .member_if_set("segment", diagnostic.segment)
      .member_if_set("tag", diagnostic.tag)
      .member_if_set("element", diagnostic.element)
      .member_if_set("label", diagnostic.label)
      .member_if_set("value", diagnostic.value)
      .member_if_set("line", diagnostic.line)
      .member_if_set("path", diagnostic.path)
      .member("text", describe(diagnostic))
      .end_object();
}

Writer& Writer::raw(std::string_view text) {
  if (std::exchange(comma_due_, true)) out_ += ',';
  out_ += text;
  return *this;
}

std::string to_string(Value tree) {
  std::string text;
  Writer{text}.value(tree);
  return text;
}

}  // namespace waybill::json
