// What holds for every input. The random choices are seeded, so a failure repeats.
#include <fmt/core.h>

#include <random>

#include "edi_support.hpp"

namespace waybill::translator {
namespace {

class EdiProperties : public ::testing::Test {
 protected:
  EdiProperties() {
    for (const auto& entry :
         std::filesystem::directory_iterator{testing::project_path("tests/translator/edi-cases")}) {
      if (entry.path().extension() == ".edi") all_.push_back(testing::read(entry.path()));
    }
    std::ranges::sort(all_);
  }

  std::size_t below(std::size_t limit) { return random_() % limit; }

  /// The cases that are one line of printable ASCII, with the usual delimiters.
  [[nodiscard]] std::vector<std::string> plain_cases() const {
    std::vector<std::string> plain = all_;
    std::erase_if(plain, [](const std::string& payload) {
      return !(payload.starts_with("ISA*") || payload.starts_with("UNA:+.? '")) ||
             payload.find('|') != std::string::npos ||
             std::ranges::any_of(payload, [](char byte) { return byte < ' ' || byte > '~'; });
    });
    return plain;
  }

  /// For a payload whose data holds none of its delimiters.
  std::string with_other_delimiters(std::string payload) {
    const std::string_view usual = payload.starts_with("ISA") ? "*>~" : "+:'";
    std::string others = "!#$%;=@[\\]_`{|}\x01\x1C\x1D\x1F\x7F\x85\xA7";
    std::ranges::shuffle(others, random_);
    for (char& byte : payload) {
      if (const auto role = usual.find(byte); role != std::string_view::npos) byte = others[role];
    }
    return payload;
  }

  std::string mutated(std::string payload) {
    static constexpr std::string_view telling = "*~>^+:'?\n\r .-09AISUNETGZ\xC3\xFF";
    for (std::size_t count = 1 + below(4); count > 0 && !payload.empty(); --count) {
      const std::size_t at = below(payload.size());
      const std::string& other = all_[below(all_.size())];
      switch (below(6)) {
        case 0:
          payload[at] = static_cast<char>(below(256));
          break;
        case 1:
          payload[at] = telling[below(telling.size())];
          break;
        case 2:
          payload.insert(at, 1 + below(4) * below(30), telling[below(telling.size())]);
          break;
        case 3:
          payload.erase(at, 1 + below(4) * below(20));
          break;
        case 4:
          payload.insert(at, other, below(other.size()), below(200));
          break;
        default:
          payload.insert(at, payload.substr(below(payload.size()), below(100)));
      }
    }
    return payload;
  }

  std::vector<std::string> all_;
  std::mt19937_64 random_{20260302};
};

/// What no change of layout may alter.
std::string meaning_of(const EdiOutcome& outcome) {
  return fmt::format("{} {} {} {} {}", outcome.verdict.accepted, outcome.verdict.rejected,
                     ::testing::PrintToString(outcome.trees), ::testing::PrintToString(outcome.keys),
                     outcome.ack());
}

std::string everything_of(const EdiOutcome& outcome) {
  return meaning_of(outcome) + outcome.text() + ::testing::PrintToString(outcome.ranges);
}

TEST_F(EdiProperties, PieceSizeChangesNothing) {
  std::string joined;
  for (const std::string& payload : all_) {
    if (!payload.starts_with('\xC9') && read_edi(payload).rules() != "cut-off") joined += payload;
  }
  all_.push_back(joined + joined);
  for (const std::string& payload : all_) {
    const Options options{.charset = payload.starts_with('\xC9') ? "IBM037" : ""};
    const std::string expected = everything_of(read_edi(payload, options));
    for (const std::size_t piece_bytes : {1UL, 2UL, 64UL, 65UL, 66 + below(400), 500 + below(20'000)}) {
      ASSERT_EQ(everything_of(read_edi(payload, options, piece_bytes)), expected) << piece_bytes;
    }
  }
}

TEST_F(EdiProperties, DelimitersChangeNothing) {
  const std::vector<std::string> cases = plain_cases();
  ASSERT_GT(cases.size(), 40U);
  for (const std::string& payload : cases) {
    if (payload.find('?', 9) != std::string::npos) continue;
    for (int round = 0; round < 10; ++round) {
      const std::string other = with_other_delimiters(payload);
      ASSERT_EQ(meaning_of(read_edi(other)), meaning_of(read_edi(payload))) << other;
    }
  }
}

TEST_F(EdiProperties, WrappingChangesNothing) {
  for (const std::string& payload : plain_cases()) {
    const std::string expected = meaning_of(read_edi(payload));
    for (std::size_t width = 1; 2 * width <= payload.size(); width += 1 + below(7)) {
      const std::string other = wrapped(payload, width, std::array{"\n", "\r\n", "\r"}[below(3)]);
      ASSERT_EQ(meaning_of(read_edi(other, {}, 1 + below(300))), expected) << other;
    }
  }
}

TEST_F(EdiProperties, NoCutOfAPayloadIsAccepted) {
  for (const std::string& payload : {edi_case("x12-baseline-850"), edi_case("edifact-ung-groups")}) {
    for (std::size_t size = 1; size < payload.size() - 1; ++size) {
      const EdiOutcome outcome = read_edi(payload.substr(0, size));
      ASSERT_EQ(outcome.verdict.accepted, 0U) << size;
      ASSERT_THAT(outcome.rules(), ::testing::EndsWith("cut-off")) << size;
    }
  }
}

TEST_F(EdiProperties, MutatedInputAlwaysGetsAValidAcknowledgement) {
  for (int round = 0; round < 20'000; ++round) {
    const std::string payload = mutated(all_[below(all_.size())]);
    const EdiOutcome outcome = read_edi(payload, {}, 1 + below(1000));
    ASSERT_EQ(outcome.verdict.accepted + outcome.verdict.rejected, outcome.trees.size()) << payload;
    ASSERT_TRUE(outcome.verdict.faulty || outcome.verdict.rejected == 0) << payload;
    for (const Acknowledgement& acknowledgement : outcome.acknowledgements) {
      const EdiOutcome checked = read_edi(acknowledgement.bytes);
      ASSERT_FALSE(checked.verdict.faulty) << payload << '\n'
                                           << acknowledgement.bytes << '\n'
                                           << checked.text();
      ASSERT_THAT(checked.acknowledgements, ::testing::IsEmpty());
    }
  }
}

TEST_F(EdiProperties, SecondReadingOfAnAcceptedPayloadGivesTheSameTrees) {
  for (int round = 0; round < 5'000; ++round) {
    const std::string payload = mutated(all_[below(all_.size())]);
    const EdiOutcome first = read_edi(payload);
    const EdiOutcome second =
        read_edi(payload, {.accepted_before = true});  // Even untrue, it must do no harm.
    if (first.verdict.rejected == 0) ASSERT_EQ(second.trees, first.trees) << payload;
  }
}

}  // namespace
}  // namespace waybill::translator
