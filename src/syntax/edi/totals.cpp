#include "syntax/edi/totals.hpp"

#include <fmt/core.h>

#include "syntax/edi/absence.hpp"
#include "syntax/edi/number.hpp"
#include "syntax/edi/structure_checker.hpp"
#include "syntax/edi/text.hpp"

namespace waybill::edi {
namespace {

using standards::Tally;
using Kind = standards::Total::Kind;

constexpr std::size_t hash_digits_max = 18;

constexpr std::uint64_t power_of_ten(std::size_t exponent) {
  return exponent == 0 ? 1 : 10 * power_of_ten(exponent - 1);
}
constexpr std::uint64_t hash_modulus = power_of_ten(hash_digits_max);

/// A number's digits without its sign and point.
std::uint64_t hash_of(std::string_view text) {
  std::uint64_t hash = 0;
  for (const char byte : text.substr(0, text.find('E'))) {
    if (is_digit(byte)) hash = (hash * 10 + (byte - '0')) % hash_modulus;
  }
  return hash;
}

Decimal to_decimal(std::uint64_t number) { return Decimal{static_cast<std::int64_t>(number)}; }

}  // namespace

void Totals::begin(const standards::Type& type) {
  type_ = &type;
  sums_.assign(type.totals().size(), {});
  own_error_count_ = 0;
}

void Totals::take(const Segment& segment, const standards::Place& place, const Tally& tally) {
  if (!matches(tally.qualifier, segment)) return;
  Sum& sum = sums_[tally.total];
  if (tally.role == Tally::Role::begins) {
    settle(tally.total);
    sum = {};
    return;
  }
  if (tally.role == Tally::Role::counts) {
    ++sum.whole;
    return;
  }
  const std::string_view text = segment.value(tally.position.element, tally.position.component);
  if (is_absent(text)) return;
  if (tally.role == Tally::Role::states) {
    if (sum.statement.tally != nullptr) return;
    const Spot spot{segment.offset_bytes, segment.position, place.segment->key.name(),
                    tally.position,       tally.element,    arena_.copy(text)};
    sum.statement = {&tally, spot, place.loop_id};
    return;
  }
  const document::Value number = to_number(text, *tally.element, arena_);
  sum.known = sum.known && number.exists();
  if (!sum.known) return;
  sum.has_rest = true;
  sum.rest = tally.role == Tally::Role::adds ? sum.rest + number.as_number() : sum.rest - number.as_number();
  if (type_->totals()[tally.total].kind == Kind::hash)
    sum.rest_hash = (sum.rest_hash + hash_of(text)) % hash_modulus;
}

void Totals::end() {
  for (std::size_t index = 0; index < sums_.size(); ++index) settle(index);
}

void Totals::settle(std::size_t index) {
  const Sum& sum = sums_[index];
  const Statement& stated = sum.statement;
  // After any other error, segments may have gone uncounted.
  if (stated.tally == nullptr || !sum.known || findings_.error_count() != own_error_count_) return;
  if (!sum.has_rest && stated.spot.element->decimals == 0 && to_count(stated.spot.value) == sum.whole) return;
  const document::Value said = to_number(stated.spot.value, *stated.spot.element, arena_);
  if (!said.exists()) return;
  Decimal found = to_decimal(sum.whole) + sum.rest;
  if (said.as_number() == found) return;
  const standards::Total& total = type_->totals()[index];
  if (total.kind == Kind::hash) {
    const std::size_t digits = std::min<std::size_t>(stated.tally->element->length_max, hash_digits_max);
    found = to_decimal((sum.whole + sum.rest_hash) % power_of_ten(digits));
    if (said.as_number() == found) return;
  }
  const auto [rule, what] = total.kind == Kind::count  ? std::pair{Rule::total_count, "count"}
                            : total.kind == Kind::hash ? std::pair{Rule::total_hash, "hash total"}
                                                       : std::pair{Rule::total_balance, "sum"};
  findings_.set_loop(stated.loop_id);
  findings_.add(rule, stated.spot,
                fmt::format("it says {}, but the {} of {} is {}", quoted(stated.spot.value), what,
                            total.formula, found.to_string()),
                total.warns ? Weight::irregular : Weight::usual);
  own_error_count_ = findings_.error_count();
}

}  // namespace waybill::edi
