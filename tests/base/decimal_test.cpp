#include "base/decimal.hpp"

#include <gtest/gtest.h>

#include <random>

namespace waybill {
namespace {

Decimal number(std::string_view text) { return Decimal::parse(text).value(); }

TEST(Decimal, PrintsWhatItReads) {
  const std::initializer_list<std::pair<std::string_view, std::string_view>> cases{
      {"9.50", "9.5"},
      {"+007", "7"},
      {"-.5", "-0.5"},
      {"5.", "5"},
      {"-0.00", "0"},
      {"0e99999", "0"},
      {"1200", "1200"},
      {"12e2", "1200"},
      {"0.000001", "0.000001"},
      {"0.00000012", "1.2e-7"},
      {"1e20", "100000000000000000000"},
      {"10e20", "1e+21"},
      {"1000000000000000000000000", "1000000000000000000000000"},
      {"-0.000001234567890123456789012345678901234", "-0.000001234567890123456789012345678901234"},
      {"-1.234567890123456789012345678901234e-6000", "-1.234567890123456789012345678901234e-6000"},
      {"1.0000000000000000000000000000000005", "1"},
      {"1.00000000000000000000000000000000050001", "1.000000000000000000000000000000001"},
      {"1.0000000000000000000000000000000015", "1.000000000000000000000000000000002"},
      {"99999999999999999999999999999999999", "1e+35"},
  };
  for (const auto& [given, wanted] : cases) EXPECT_EQ(number(given).to_string(), wanted) << given;
}

TEST(Decimal, RefusesWhatIsNotANumber) {
  for (const auto* text : {"", "-", ".", "-.", "1.2.3", "1,5", " 1", "1 ", "e5", "1e", "1e+", "1e+-1", "--1",
                           "NaN", "Inf", "0x10", "1e7000", "1e-7000", "1e99999999999999999999"}) {
    EXPECT_FALSE(Decimal::parse(text)) << text;
  }
}

TEST(Decimal, ArithmeticIsExact) {
  EXPECT_EQ(number("0.1") + number("0.2"), number("0.3"));
  EXPECT_EQ(number("1.1") * number("1.1") - number("1.21"), Decimal{});
  EXPECT_EQ((number("1") / number("3")).to_string(), "0." + std::string(34, '3'));
  EXPECT_EQ(number("-5.5") % number("2"), -number("1.5"));
  EXPECT_EQ(number("1.05").power(number("2")), number("1.1025"));
  EXPECT_EQ(number("2.25").square_root(), number("1.5"));
  EXPECT_EQ(number("1250").shifted(-2), number("12.5"));
  EXPECT_LT(number("9.99"), number("10"));
  EXPECT_FALSE((number("1") / Decimal{}).is_finite());
  EXPECT_FALSE((number("1") / Decimal{}).parts());
  EXPECT_EQ(number("12.00").to_integer(), 12);
  EXPECT_FALSE(number("12.5").to_integer());
  EXPECT_FALSE(number("1e19").to_integer());
}

TEST(Decimal, RoundsAsAsked) {
  using enum Decimal::Rounding;
  const std::initializer_list<std::tuple<std::string_view, int, Decimal::Rounding, std::string_view>> cases{
      {"2.675", 2, half_even, "2.68"}, {"2.665", 2, half_even, "2.66"}, {"-2.6651", 2, half_even, "-2.67"},
      {"1250", -2, half_even, "1200"}, {"1e-90", 0, half_even, "0"},    {"1e-90", 0, up, "1"},
      {"-1.1", 0, down, "-2"},         {"-1.9", 0, up, "-1"},           {"-1.9", 0, toward_zero, "-1"},
  };
  for (const auto& [given, places, rounding, wanted] : cases) {
    EXPECT_EQ(number(given).rounded(places, rounding).to_string(), wanted) << given;
  }
}

TEST(Decimal, TextOfAnyProductReadsBackAsTheSameValue) {
  std::mt19937_64 random{1};
  const auto any = [&] {
    return Decimal{{static_cast<std::int64_t>(random()) >> random() % 64,
                    static_cast<std::int16_t>(static_cast<int>(random() % 50) - 25)}};
  };
  for (int round = 0; round < 5000; ++round) {
    const Decimal value = any() * any();
    ASSERT_EQ(number(value.to_string()), value) << value.to_string();
  }
}

}  // namespace
}  // namespace waybill
