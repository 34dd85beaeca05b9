#include "pipeline/control_numbers.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "repository/stored_json.hpp"

namespace waybill::pipeline {
namespace {

constexpr std::uint64_t control_number_max = 999'999'999;

/// The ids are the partner's text, so each is preceded by its size: no two sets of them give one key.
std::string series_of(const translator::InterchangeId& id) {
  std::string series = fmt::format("{}/{}", id.syntax, id.test ? 'T' : 'P');
  for (const std::string* part :
       {&id.sender.id, &id.sender.qualifier, &id.receiver.id, &id.receiver.qualifier}) {
    series += fmt::format("/{}:{}", part->size(), *part);
  }
  return series;
}

/// Where one sender's counter stands.
struct Series {
  std::uint64_t highest = 0;
  std::uint64_t lap = 0;
  std::uint64_t top = 0;  // At which it last rolled over, if it has.
};

/// What one number does to its series.
struct Step {
  std::uint64_t lap = 0;       // Of that number.
  std::optional<Series> next;  // If it moves the series on.
  std::optional<Gap> gap;
};

std::optional<Gap> gap_between(std::uint64_t before, std::uint64_t number) {
  return number > before + 1 ? std::optional{Gap{before + 1, number - 1}} : std::nullopt;
}

Step step_of(const Series& series, std::uint64_t number) {
  if (series.highest == 0) return {0, Series{number}};
  std::uint64_t top = 9999;
  while (top < series.highest) top = top * 10 + 9;
  if (series.highest >= top - top / 100 && number <= top / 100) {
    const bool whole = series.highest == top && number <= 1;
    const Gap gap{series.highest % top + 1, number > 1 ? number - 1 : top};
    return {series.lap + 1, Series{std::max<std::uint64_t>(number, 1), series.lap + 1, top},
            whole ? std::nullopt : std::optional{gap}};
  }
  if (number <= series.highest) return {series.lap};
  const bool early_in_lap = series.top != 0 && series.highest <= series.top / 2;
  // A counter that goes on past its supposed top had not rolled over.
  if (early_in_lap && number > series.top) return {series.lap - 1, Series{number, series.lap - 1}};
  if (early_in_lap && number >= series.top - series.top / 100) return {series.lap - 1};
  return {series.lap, Series{number, series.lap, series.top}, gap_between(series.highest, number)};
}

std::string series_key(const translator::InterchangeId& id) { return "control/series/" + series_of(id); }

std::string incoming_key(const translator::InterchangeId& id, const Step& step) {
  return fmt::format("control/in/{}/{}/{}", series_of(id), step.lap, id.control_number);
}

Result<Step> find_step(store::UnitOfWork& work, const translator::InterchangeId& id) {
  const auto number = parse_number<std::uint64_t>(id.control_number);
  if (!number || *number > control_number_max) return Step{};
  const std::string key = series_key(id);
  const auto record = TRY(work.read(key));
  if (!record) return step_of({}, *number);
  const auto stored = TRY(repository::StoredJson::parse(key, *record));
  return step_of({stored.count("highest"), stored.count("lap"), stored.count("top")}, *number);
}

}  // namespace

Result<bool> is_used(store::UnitOfWork& work, const translator::InterchangeId& id, Time since) {
  const Step step = TRY(find_step(work, id));
  const auto used = TRY(repository::read_count(work, incoming_key(id, step)));
  return used && Time{Duration{*used}} >= since;
}

Result<std::optional<Gap>> mark_used(store::UnitOfWork& work, const translator::InterchangeId& id, Time now) {
  const Step step = TRY(find_step(work, id));
  repository::put_count(work, incoming_key(id, step),
                        static_cast<std::uint64_t>(now.time_since_epoch().count()));
  if (const auto& next = step.next) {
    work.put(series_key(id), fmt::format(R"({{"v":{},"highest":{},"lap":{},"top":{}}})",
                                         repository::record_format, next->highest, next->lap, next->top));
  }
  return step.gap;
}

Result<std::uint32_t> next_control_number(store::UnitOfWork& work, std::string_view partner,
                                          std::string_view syntax, bool test) {
  const std::string key = fmt::format("control/out/{}/{}/{}", partner, syntax, test ? 'T' : 'P');
  const std::uint64_t next = TRY(repository::read_count(work, key)).value_or(0) % control_number_max + 1;
  repository::put_count(work, key, next);
  return static_cast<std::uint32_t>(next);
}

}  // namespace waybill::pipeline
