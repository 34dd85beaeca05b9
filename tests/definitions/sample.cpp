#include "sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "standards/catalog.hpp"
#include "support/expect.hpp"

namespace waybill::standards {
namespace {

/// All that may be used, less what a syntax note then objects to.
PositionSet fullest(const Parts& parts) {
  PositionSet present = (bit(parts.elements.size()) * 2 - 1) & ~parts.unused;
  for (PositionSet before = 0; before != present;) {
    before = present;
    for (const SyntaxRule& rule : parts.rules) {
      if (!breaks(rule, present)) continue;
      const PositionSet culprits = rule.kind == SyntaxRule::Kind::at_most_one ? rule.members : rule.when;
      present &= ~std::bit_floor(culprits & present & ~parts.required);
    }
  }
  return present;
}

std::string value_for(const Element& element) {
  if (element.codes != nullptr) return std::string{element.codes->listed().front()};
  if (element.type == ValueType::date) return element.length_max < 8 ? "260302" : "20260302";
  if (element.type == ValueType::time) return "0915";
  const bool text = element.type == ValueType::text || element.type == ValueType::letters;
  std::string value(std::max(1U, element.length_min), text ? 'A' : '0');
  return value;
}

std::string date_in(const std::string& format) {
  return format == "RD8" ? "20260302-20260303" : format == "TM" ? "0915" : "20260302";
}

std::string joined(std::vector<std::string> values, std::string_view separator) {
  while (!values.empty() && values.back().empty()) values.pop_back();
  return fmt::to_string(fmt::join(values, separator));
}

}  // namespace

std::string& SampleSegment::at(Position position) {
  return elements.at(position.element - 1).at(std::max<int>(position.component, 1) - 1);
}

bool breaks(const SyntaxRule& rule, PositionSet present) {
  const PositionSet members = rule.members & present;
  if (rule.kind == SyntaxRule::Kind::at_most_one) return std::popcount(members) > 1;
  if ((rule.when & (present | 1)) == 0) return false;
  return rule.kind == SyntaxRule::Kind::all ? members != rule.members : members == 0;
}

std::string x12_interchange(std::string_view release, std::string_view type, std::string_view group,
                            std::string_view body, std::size_t count) {
  return fmt::format(
      "ISA*00*          *00*          *ZZ*ACMERETAIL     *ZZ*NORTHWIND      "
      "*260302*0915*{0}*000000001*0*P*:~\n"
      "GS*{1}*ACMERETAIL*NORTHWIND*20260302*0915*1*X*{2}~\nST*{3}*0001~\n{4}SE*{5}*0001~\n"
      "GE*1*1~\nIEA*1*000000001~\n",
      release < "005010" ? "U*00401" : "^*00501", group, release, type, body, count);
}

Sample::Sample(const std::string& type_name, Extent extent)
    : type_name_{type_name}, type_{testing::must(built_in_catalog().find(type_name))} {
  add_members(0, extent);
  state_counts();
}

std::uint16_t Sample::place_after(std::uint16_t from, Tag tag) const {
  for (const std::uint16_t to : type_->places_after(from)) {
    const Place& place = type_->places()[to];
    if (place.tag == tag && (to > from || place.array)) return to;
  }
  return 0;
}

void Sample::add_members(std::uint16_t loop, Extent extent) {
  const std::vector<Place>& places = type_->places();
  for (std::uint16_t at = loop + 1; at < places[loop].end; at = places[at].end) {
    const Place& place = places[at];
    const std::uint16_t from = segments.empty() ? 0 : segments.back().place;
    // What has just been sent may leave a nearer place open to this tag, which would take the segment.
    const bool reachable = place.namesakes != nullptr || place_after(from, place.tag) == at;
    if (!place.required && (extent == Extent::required_places || !reachable)) continue;
    add_segment(at);
    if (place.loop) add_members(at, extent);
  }
}

void Sample::add_segment(std::uint16_t at) {
  const Place& place = type_->places()[at];
  SampleSegment segment{at, std::string{place.segment->key.name()}, values_for(*place.segment)};
  if (const auto [position, codes] = place.qualifier; codes != nullptr)
    segment.at(position) = codes->listed().back();
  if (segment.tag == "HL") {
    const std::uint16_t parent = place.under.empty() ? 0 : place.under.front();
    const auto found = std::ranges::find(segments, parent, &SampleSegment::place);
    segment.at({1}) = std::to_string(segments.size() + 1);
    segment.at({2}) = found == segments.end() ? "" : found->at({1});
    segment.at({4}) = "0";
    if (found != segments.end()) found->at({4}) = "1";
  }
  if (segment.tag == "BIN") segment.at({1}) = std::to_string(segment.at({2}).size());
  segments.push_back(std::move(segment));
}

std::vector<std::vector<std::string>> Sample::values_for(const Parts& parts) const {
  const PositionSet present = fullest(parts);
  std::vector<std::vector<std::string>> values(parts.elements.size(), {""});
  for (std::size_t at = 0; at < values.size(); ++at) {
    const Element& element = parts.elements[at];
    if ((present & bit(at + 1)) == 0) continue;
    values[at] = {value_for(element)};
    if (element.type != ValueType::composite) continue;
    values[at].clear();
    for (const auto& component : values_for(element.components)) values[at].push_back(component.front());
  }
  for (std::size_t at = 0; at < values.size(); ++at) {
    const std::size_t position = parts.elements[at].format_position;
    if (position == 0 || (present & bit(at + 1)) == 0 || (present & bit(position)) == 0) continue;
    std::string& format = values[position - 1].front();
    if (parts.elements[position - 1].codes == nullptr) format = is_x12() ? "D8" : "102";
    values[at] = {date_in(format)};
  }
  return values;
}

/// No loop is sent twice, so each total has one count.
void Sample::state_counts() {
  std::map<std::uint16_t, int> counts;
  for (const Tally::Role role : {Tally::Role::counts, Tally::Role::states}) {
    for (SampleSegment& segment : segments) {
      for (const Tally& tally : place_of(segment).tallies) {
        const auto [position, codes] = tally.qualifier;
        if (tally.role != role || type_->totals()[tally.total].kind != Total::Kind::count) continue;
        if (codes != nullptr && std::ranges::count(codes->listed(), segment.at(position)) == 0) continue;
        if (role == Tally::Role::counts) {
          ++counts[tally.total];
        } else {
          segment.at(tally.position) = std::to_string(counts[tally.total]);
        }
      }
    }
  }
}

std::string Sample::interchange() const {
  std::string body;
  for (const SampleSegment& segment : segments) {
    std::vector<std::string> elements{segment.tag};
    for (const auto& components : segment.elements) elements.push_back(joined(components, ":"));
    body += joined(std::move(elements), is_x12() ? "*" : "+") + (is_x12() ? "~\n" : "'\n");
  }
  const std::size_t count = segments.size() + 2 + miscount;
  const std::size_t slash = type_name_.find('/');
  const std::string release = type_name_.substr(slash + 1, type_name_.rfind('/') - slash - 1);
  if (is_x12()) return x12_interchange(release, type_->id(), type_->group(), body, count);
  // CONTRL's release is the version of the syntax.
  const bool version_4 = release == "4";
  const std::string directory = version_4 ? "4:1" : release == "3" ? "D:3" : "D:" + release.substr(1);
  return fmt::format("UNB+UNOC:{}+ACME:14+NORTHWIND:14+{}:0915+7'\nUNH+1+{}:{}:UN'\n{}UNT+{}+1'\nUNZ+1+7'\n",
                     version_4 ? 4 : 3, version_4 ? "20260302" : "260302", type_->id(), directory, body,
                     count);
}

}  // namespace waybill::standards
