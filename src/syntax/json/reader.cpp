#include <fmt/core.h>

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <boost/json/basic_parser_impl.hpp>
#include <unordered_map>

#include "syntax/json/json.hpp"

namespace waybill::json {
namespace {

using boost::json::error_code;
using document::Key;
using document::Member;
using document::Value;

/// Leaves one member of each name, in its first place and with its last value. Gives their number.
template <class Find>
std::size_t merge_namesakes(std::span<Member> members, Find find_or_add) {
  std::size_t count = 0;
  for (const Member member : members) {
    const std::size_t place = find_or_add(member.key, count);
    members[place] = member;
    if (place == count) ++count;
  }
  return count;
}

std::size_t merge_namesakes(std::span<Member> members) {
  constexpr std::size_t scanned_members_max = 32;
  if (members.size() <= scanned_members_max) {
    return merge_namesakes(members, [&](const Key& key, std::size_t count) {
      std::size_t place = 0;
      while (place < count && members[place].key != key) ++place;
      return place;
    });
  }
  std::unordered_map<std::string_view, std::size_t> places{members.size()};
  return merge_namesakes(members, [&](const Key& key, std::size_t count) {
    return places.try_emplace(key.name(), count).first->second;
  });
}

/// The handler for Boost.JSON's parser. Values wait on a stack until their container ends.
class TreeBuilder {
 public:
  // A Value counts in 32 bits.
  static constexpr std::size_t max_object_size = UINT32_MAX;
  static constexpr std::size_t max_array_size = UINT32_MAX;
  static constexpr std::size_t max_key_size = UINT32_MAX;
  static constexpr std::size_t max_string_size = UINT32_MAX;

  explicit TreeBuilder(document::Arena& arena) : arena_{arena} {}

  [[nodiscard]] Value root() const { return values_.front(); }

  static bool on_document_begin(error_code& /*error*/) { return true; }
  static bool on_document_end(error_code& /*error*/) { return true; }
  static bool on_object_begin(error_code& /*error*/) { return true; }
  static bool on_array_begin(error_code& /*error*/) { return true; }
  static bool on_comment_part(std::string_view /*text*/, error_code& /*error*/) { return true; }
  static bool on_comment(std::string_view /*text*/, error_code& /*error*/) { return true; }

  bool on_object_end(std::size_t count, error_code& /*error*/) {
    const std::span<Member> members{arena_.allocate<Member>(count), count};
    const std::size_t first = values_.size() - 2 * count;
    for (std::size_t at = 0; at < count; ++at) {
      members[at] = {Key{values_[first + 2 * at].as_string()}, values_[first + 2 * at + 1]};
    }
    values_.resize(first);
    return push(Value::object(members.first(merge_namesakes(members))));
  }
  bool on_array_end(std::size_t count, error_code& /*error*/) {
    const auto items = arena_.copy(std::span<const Value>{values_.data(), values_.size()}.last(count));
    values_.resize(values_.size() - count);
    return push(Value::array(items));
  }

  bool on_string_part(std::string_view text, std::size_t /*size*/, error_code& /*error*/) {
    return keep(text);
  }
  bool on_key_part(std::string_view text, std::size_t /*size*/, error_code& /*error*/) { return keep(text); }
  bool on_number_part(std::string_view text, error_code& /*error*/) { return keep(text); }

  bool on_string(std::string_view text, std::size_t /*size*/, error_code& /*error*/) {
    return push(Value::string(arena_.copy(whole(text))));
  }
  bool on_key(std::string_view text, std::size_t size, error_code& error) {
    return on_string(text, size, error);
  }
  bool on_int64(std::int64_t integer, std::string_view /*text*/, error_code& /*error*/) {
    return push(Value::integer(integer));
  }
  bool on_uint64(std::uint64_t /*integer*/, std::string_view text, error_code& error) {
    return number(text, error);
  }
  bool on_double(double /*inexact*/, std::string_view text, error_code& error) { return number(text, error); }
  bool on_bool(bool truth, error_code& /*error*/) { return push(Value::boolean(truth)); }
  bool on_null(error_code& /*error*/) { return push(Value::null()); }

 private:
  bool push(Value value) {
    values_.push_back(value);
    parts_.clear();
    return true;
  }
  bool keep(std::string_view part) {
    parts_.append(part);
    return true;
  }
  std::string_view whole(std::string_view last_part) {
    return parts_.empty() ? last_part : parts_.append(last_part);
  }
  bool number(std::string_view text, error_code& error) {
    if (const auto decimal = Decimal::parse(whole(text))) return push(Value::number(*decimal, arena_));
    error = boost::json::error::exponent_overflow;
    return false;
  }

  document::Arena& arena_;
  boost::container::small_vector<Value, 96> values_;
  std::string parts_;
};

std::string cause(const error_code& error, std::string_view text) {
  using boost::json::error;
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) return "there is no JSON value";
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    return "this is UTF-16; JSON must be UTF-8";
  if (error == error::incomplete) return "the JSON ends too soon";
  if (error == error::extra_data) return "more text follows the JSON value";
  if (error == error::too_deep) return fmt::format("the JSON nests more than {} deep", depth_max);
  if (error == error::exponent_overflow) return "this number is out of range";
  if (error == error::illegal_leading_surrogate || error == error::illegal_trailing_surrogate) {
    return "this \\u escape is half of a surrogate pair";
  }
  return "this is not valid JSON in UTF-8";
}

Error located(const error_code& error, std::string_view text, std::size_t offset_bytes) {
  const std::string_view before = text.substr(0, offset_bytes);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto characters = std::ranges::count_if(line, [](char byte) { return (byte & 0xC0) != 0x80; });
  return {ErrorKind::invalid, fmt::format("line {}, column {}: {}", std::ranges::count(before, '\n') + 1,
                                          characters + 1, cause(error, text))};
}

}  // namespace

Result<Value> parse(std::string_view text, document::Arena& arena) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  boost::json::parse_options options;
  options.max_depth = depth_max;
  boost::json::basic_parser<TreeBuilder> parser{options, arena};
  error_code error;
  const std::size_t read_bytes =
      parser.write_some(false, text.empty() ? "" : text.data(), text.size(), error);
  if (!error && read_bytes < text.size()) error = boost::json::error::extra_data;
  if (error) return located(error, text, read_bytes);
  return parser.handler().root();
}

}  // namespace waybill::json
