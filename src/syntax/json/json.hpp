// JSON, where bytes enter or leave the process. Numbers go between text and Decimal, never through a double.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/result.hpp"
#include "document/diagnostic.hpp"
#include "document/value.hpp"

namespace waybill::json {

/// How deeply arrays and objects may nest in what parse() reads.
inline constexpr std::size_t depth_max = 256;

/// The value lives in `arena` alone. An error is ErrorKind::invalid, and names line and column.
/// A leading byte order mark is passed over. Of members with one name, the last gives the value.
Result<document::Value> parse(std::string_view text, document::Arena& arena);

/// Appends compact JSON to a string, and places the commas. The output is always valid UTF-8:
/// a byte that is not is written as U+FFFD.
class Writer {
 public:
  explicit Writer(std::string& out) : out_{out} {}

  Writer& begin_object();
  Writer& end_object();
  Writer& begin_array();
  Writer& end_array();
  Writer& key(std::string_view name);

  Writer& value(std::string_view text);
  template <std::integral Integer>
  Writer& value(Integer number) {
    if constexpr (std::same_as<Integer, bool>) {
      return raw(number ? "true" : "false");
    } else {
      return value(document::Value::integer(static_cast<std::int64_t>(number)));
    }
  }
  /// An absent value is written as null.
  Writer& value(document::Value tree);
  /// An object with a member for each field that applies, and `text` as describe() gives it.
  Writer& value(const document::Diagnostic& diagnostic);
  /// `text` is JSON already.
  Writer& raw(std::string_view text);

  template <class T>
  Writer& member(std::string_view name, const T& content) {
    return key(name).value(content);
  }
  /// Leaves out an empty text or a zero.
  template <class T>
  Writer& member_if_set(std::string_view name, const T& content) {
    return content == T{} ? *this : member(name, content);
  }

 private:
  Writer& open(char bracket);
  Writer& close(char bracket);

  std::string& out_;
  bool comma_due_ = false;
};

[[nodiscard]] std::string to_string(document::Value tree);

}  // namespace waybill::json
