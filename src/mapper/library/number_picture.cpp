#include "mapper/library/number_picture.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapper/language/failure.hpp"
#include "mapper/language/utf8.hpp"
#include "mapper/library/digits.hpp"

namespace waybill::mapper {
namespace {

using Text = std::u32string_view;
constexpr std::size_t nowhere = Text::npos;
constexpr std::size_t symbol_max_bytes = 32;

struct Symbols {
  explicit Symbols(document::Value options) {
    const auto text = [&](std::string_view name, std::string_view usual) {
      const document::Value given = options[name];
      if (!given.exists()) return utf8::decode(usual);
      if (!given.is(document::Kind::string) || given.as_string().empty() ||
          given.as_string().size() > symbol_max_bytes) {
        fail("T0410", fmt::format("the option \"{}\" must be a short string", name));
      }
      return utf8::decode(given.as_string());
    };
    point = text("decimal-separator", ".").front();
    grouping = text("grouping-separator", ",").front();
    exponent = text("exponent-separator", "e").front();
    zero = text("zero-digit", "0").front();
    optional_digit = text("digit", "#").front();
    between_pictures = text("pattern-separator", ";").front();
    minus = text("minus-sign", "-");
    percent = text("percent", "%");
    per_mille = text("per-mille", "‰");
  }

  [[nodiscard]] bool is_digit(char32_t character) const { return character - zero < 10; }
  [[nodiscard]] bool is_active(char32_t character) const {
    return is_digit(character) || character == optional_digit || character == point || character == grouping;
  }

  char32_t point, grouping, exponent, zero, optional_digit, between_pictures;
  std::u32string minus, percent, per_mille;
};

void require(bool holds, std::string_view code, std::string_view rule) {
  if (!holds) fail(code, fmt::format("a number's picture {}", rule));
}

bool has(Text text, Text part) { return text.find(part) != nowhere; }

/// The picture for numbers of one sign.
class Picture {
 public:
  Picture(Text text, const Symbols& symbols) : symbols_{symbols} {
    const auto is_active = [&](char32_t character) { return symbols.is_active(character); };
    const auto* const first = std::ranges::find_if(text, is_active);
    require(first != text.end(), "D3086", "needs 0 or # to show where the digits go");
    const auto* const end = std::find_if(text.rbegin(), text.rend(), is_active).base();
    prefix_ = {text.begin(), first};
    suffix_ = {end, text.end()};
    read_scale(text);

    Text mantissa{first, end};
    if (const std::size_t mark = mantissa.find(symbols.exponent); mark != nowhere) {
      read_exponent(mantissa.substr(mark + 1));
      mantissa = mantissa.substr(0, mark);
    }
    require(std::ranges::all_of(mantissa, is_active), "D3086", "cannot have other text among its digits");
    read_mantissa(mantissa);
  }

  [[nodiscard]] std::string format(Decimal magnitude) const {
    magnitude = magnitude.shifted(scale_);
    const Decimal::Digits digits = magnitude.digits();
    const bool is_scaled = exponent_ && !digits.digits.empty();
    const int exponent =
        is_scaled ? static_cast<int>(digits.digits.size()) + digits.exponent - scaled_digits_ : 0;
    const PlainDigits shown{rounded(magnitude.shifted(-exponent))};

    std::string text = utf8::encode(prefix_) + whole_.write_whole(shown.whole);
    if (const std::string fraction = fraction_.write_fraction(shown.fraction); !fraction.empty()) {
      utf8::append(text, symbols_.point);
      text += fraction;
    }
    if (exponent_) {
      utf8::append(text, symbols_.exponent);
      text += (exponent < 0 ? utf8::encode(symbols_.minus) : "") +
              exponent_->write_whole(std::to_string(std::abs(exponent)));
    }
    return text + utf8::encode(suffix_);
  }

  [[nodiscard]] bool shows_as_zero(Decimal number) const {
    return !exponent_ && rounded(number.shifted(scale_)) == Decimal{};
  }

 private:
  [[nodiscard]] Decimal rounded(Decimal number) const {
    return number.rounded(places_max_, Decimal::Rounding::half_even);
  }

  void read_scale(Text text) {
    const bool percent = has(text, symbols_.percent);
    const bool per_mille = has(text, symbols_.per_mille);
    require(text.find(symbols_.percent) == text.rfind(symbols_.percent), "D3082",
            "may have one percent sign");
    require(text.find(symbols_.per_mille) == text.rfind(symbols_.per_mille), "D3083",
            "may have one per-mille sign");
    require(!percent || !per_mille, "D3084", "cannot have both a percent and a per-mille sign");
    scale_ = percent ? 2 : per_mille ? 3 : 0;
  }

  void read_exponent(Text text) {
    require(scale_ == 0, "D3092", "cannot have both an exponent and a percent or per-mille sign");
    require(std::ranges::all_of(text, [&](char32_t character) { return symbols_.is_digit(character); }),
            "D3093", "may have only digits in its exponent");
    exponent_ = DigitLayout{.zero = symbols_.zero, .required = text.size()};
  }

  /// `outward` starts at the point. Says whether no required digit comes after an optional one.
  bool read_digits(Text outward, DigitLayout& layout) const {
    layout.zero = symbols_.zero;
    layout.read(outward, symbols_.optional_digit);
    const Text tail = outward.substr(std::min(outward.find(symbols_.optional_digit), outward.size()));
    return std::ranges::none_of(tail, [&](char32_t character) { return symbols_.is_digit(character); });
  }

  void read_mantissa(Text text) {
    const std::size_t point = text.find(symbols_.point);
    require(point == text.rfind(symbols_.point), "D3081", "may have one decimal separator");
    const Text whole = text.substr(0, point);
    const Text fraction = point == nowhere ? Text{} : text.substr(point + 1);
    require(!has(text, std::u32string(2, symbols_.grouping)), "D3089",
            "cannot have two grouping separators together");
    require(
        point == nowhere || !(whole.ends_with(symbols_.grouping) || fraction.starts_with(symbols_.grouping)),
        "D3087", "cannot have a grouping separator beside the decimal separator");
    require(!whole.ends_with(symbols_.grouping), "D3088", "cannot end with a grouping separator");
    require(read_digits(std::u32string{whole.rbegin(), whole.rend()}, whole_), "D3090",
            "cannot have 0 before # in its whole part");
    require(read_digits(fraction, fraction_), "D3091", "cannot have # before 0 in its fraction");
    places_max_ = static_cast<int>(fraction_.required + fraction_.optional);
    scaled_digits_ = static_cast<int>(whole_.required);
    require(whole_.required + whole_.optional > 0 || places_max_ > 0, "D3085",
            "needs 0 or # to show where the digits go");
    if (whole_.required == 0) show_some_digit();
  }

  /// The adjustments of section 4.7.4, for a picture such as `#` that requires no digit before the point.
  void show_some_digit() {
    if (places_max_ == 0 && exponent_) fraction_.required = places_max_ = 1;
    if (places_max_ == 0 || (exponent_ && whole_.optional > 0)) whole_.required = 1;
    if (whole_.required == 0 && fraction_.required == 0) fraction_.required = 1;
  }

  const Symbols& symbols_;
  Text prefix_, suffix_;
  DigitLayout whole_, fraction_;
  std::optional<DigitLayout> exponent_;
  int scale_ = 0;  // The power of ten by which a percent or per-mille sign multiplies.
  int places_max_ = 0;
  int scaled_digits_ = 0;  // Before the point, when there is an exponent.
};

}  // namespace

std::string format_number(Decimal number, std::string_view picture, document::Value options) {
  const Symbols symbols{options};
  const std::u32string characters = utf8::decode(picture);
  const Text text = characters;
  const std::size_t split = text.find(symbols.between_pictures);
  require(split == text.rfind(symbols.between_pictures), "D3080",
          "may have two parts: for positive and for negative numbers");
  const Picture positive{text.substr(0, split), symbols};
  const Picture negative{text.substr(split == nowhere ? 0 : split + 1), symbols};
  if (number >= Decimal{}) return positive.format(number);
  if (negative.shows_as_zero(number)) return positive.format(Decimal{});
  return (split == nowhere ? utf8::encode(symbols.minus) : "") + negative.format(-number);
}

}  // namespace waybill::mapper
