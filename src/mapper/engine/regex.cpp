#include "mapper/engine/regex.hpp"

#include <fmt/core.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "mapper/engine/arithmetic.hpp"
#include "mapper/language/utf8.hpp"

namespace waybill::mapper {
namespace {

constexpr std::uint32_t groups_max = 99;
constexpr std::size_t match_steps_max = 10'000'000;
constexpr std::uint32_t heap_max_kibibytes = 32 << 10;

// As near to ECMAScript as PCRE2 comes. Its own match limit starts afresh at each place in the text, and so
// does not bound a search; the callouts do.
constexpr std::uint32_t compile_options = PCRE2_UTF | PCRE2_ALT_BSUX | PCRE2_MATCH_UNSET_BACKREF |
                                          PCRE2_ALLOW_EMPTY_CLASS | PCRE2_DOLLAR_ENDONLY |
                                          PCRE2_NEVER_BACKSLASH_C | PCRE2_AUTO_CALLOUT;

std::string error_text(int code) {
  std::array<PCRE2_UCHAR, 256> text{};
  pcre2_get_error_message(code, text.data(), text.size());
  return reinterpret_cast<const char*>(text.data());
}

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* pointer, void (*release)(T*)) {
  if (pointer == nullptr) throw std::bad_alloc{};
  return {pointer, release};
}

/// One thread's working memory for matching.
class Searcher {
 public:
  Searcher() {
    pcre2_set_heap_limit(context_.get(), heap_max_kibibytes);
    pcre2_set_callout(context_.get(), count_step, this);
  }

  /// The offsets of the match and its groups, or null.
  const PCRE2_SIZE* search(const pcre2_code* code, std::string_view text, std::size_t start, bool checked,
                           Machine& machine) {
    steps_ = 0;
    position_ = start;
    const int outcome =
        pcre2_match(code, reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data()), text.size(), start,
                    checked ? PCRE2_NO_UTF_CHECK : 0, data_.get(), context_.get());
    machine.spend(steps_ + steps_per_search);
    if (!checked) machine.spend_on(text);
    if (outcome == PCRE2_ERROR_NOMATCH) return nullptr;
    if (outcome < 0) fail(Failure::too_slow, "the regular expression was stopped: " + error_text(outcome));
    return pcre2_get_ovector_pointer(data_.get());
  }

 private:
  static constexpr std::size_t steps_per_search = 8;
  static constexpr std::size_t bytes_per_step = 8;

  static int count_step(pcre2_callout_block* block, void* self) {
    auto& searcher = *static_cast<Searcher*>(self);
    const std::size_t before = std::exchange(searcher.position_, block->current_position);
    searcher.steps_ +=
        1 + (std::max(before, searcher.position_) - std::min(before, searcher.position_)) / bytes_per_step;
    return searcher.steps_ > match_steps_max ? PCRE2_ERROR_MATCHLIMIT : 0;
  }

  std::unique_ptr<pcre2_match_context, void (*)(pcre2_match_context*)> context_ =
      owned(pcre2_match_context_create(nullptr), pcre2_match_context_free);
  std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data_ =
      owned(pcre2_match_data_create(groups_max + 1, nullptr), pcre2_match_data_free);
  std::size_t steps_ = 0;
  std::size_t position_ = 0;
};

std::uint32_t group_count(const pcre2_code* code) {
  std::uint32_t count = 0;
  pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &count);
  return count;
}

/// The `next` of a match object, and the way to the first.
class NextMatch final : public Function {
 public:
  NextMatch(const Regex& regex, std::string_view text, std::optional<Match> previous,
            std::size_t characters_before)
      : regex_{regex}, text_{text}, previous_{previous}, characters_before_{characters_before} {}

  Value call(Call& call) const override {
    const auto match = regex_.find(text_, previous_, call.machine);
    if (!match) return {};
    const std::size_t from = previous_ ? previous_->end_bytes : 0;
    const std::size_t start =
        characters_before_ + utf8::length(text_.substr(from, match->start_bytes - from));
    const std::size_t end = start + utf8::length(match->text.as_string());
    const std::array members{
        Member{Key{"match"}, match->text}, Member{Key{"start"}, count_value(start)},
        Member{Key{"end"}, count_value(end)}, Member{Key{"groups"}, match->groups},
        Member{Key{"next"}, call.machine.make<NextMatch>(regex_, text_, match, end)->value()}};
    return Value::object(call.machine.copy<Member>(members));
  }

 private:
  const Regex& regex_;
  std::string_view text_;
  std::optional<Match> previous_;
  std::size_t characters_before_;  // Up to the end of the previous match.
};

}  // namespace

Regex::Regex(std::string_view literal) {
  const std::string_view pattern = literal.substr(0, literal.rfind('/'));
  const std::string_view flags = literal.substr(pattern.size());
  std::uint32_t options = compile_options;
  if (flags.find('i') != std::string_view::npos) options |= PCRE2_CASELESS;
  if (flags.find('m') != std::string_view::npos) options |= PCRE2_MULTILINE;
  const auto context = owned(pcre2_compile_context_create(nullptr), pcre2_compile_context_free);
  pcre2_set_newline(context.get(), PCRE2_NEWLINE_ANYCRLF);
  int error = 0;
  PCRE2_SIZE offset = 0;
  code_ = {pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern.data()), pattern.size(), options, &error,
                         &offset, context.get()),
           pcre2_code_free};
  if (!code_) fail("S0302", "this regular expression is malformed: " + error_text(error));
  if (group_count(code_.get()) > groups_max) {
    fail("S0302", fmt::format("a regular expression may have {} groups at most", groups_max));
  }
}

std::optional<Match> Regex::find(std::string_view text, const std::optional<Match>& previous,
                                 Machine& machine) const {
  thread_local Searcher searcher;
  if (previous && previous->end_bytes >= text.size()) return std::nullopt;
  const PCRE2_SIZE* const offsets =
      searcher.search(code_.get(), text, previous ? previous->end_bytes : 0, previous.has_value(), machine);
  if (offsets == nullptr) return std::nullopt;
  if (previous && offsets[0] == offsets[1]) {
    fail("D1004", "the regular expression matches an empty string, so it would match without end");
  }
  const auto part = [&](std::size_t group) {
    const std::size_t start = offsets[2 * group];
    return start == PCRE2_UNSET ? Value::null()
                                : Value::string(text.substr(start, offsets[2 * group + 1] - start));
  };
  const std::size_t count = group_count(code_.get());
  Sequence groups{machine, count};
  for (std::size_t group = 1; group <= count; ++group) groups.add(part(group));
  return Match{offsets[0], offsets[1], part(0), groups.array()};
}

Value Regex::call(Call& call) const {
  if (!call[0].exists()) return {};
  return NextMatch{*this, text_of(call[0], call.machine), std::nullopt, 0}.call(call);
}

}  // namespace waybill::mapper
