#include "syntax/edi/body_reader.hpp"

#include "syntax/edi/text.hpp"

namespace waybill::edi {
namespace {

constexpr std::size_t key_max_characters = 80;

using Move = StructureChecker::Move;

}  // namespace

void BodyReader::begin(const standards::Type* type, Checks checks, bool tree) {
  type_ = type;
  checks_ = checks;
  tree_ = tree;
  arena_.reset();
  keys_.clear();
  hierarchy_.begin(type);
  builder_.begin();
  if (type == nullptr) return;
  structure_.begin(*type);
  totals_.begin(*type);
}

void BodyReader::add(const Segment& segment) {
  if (type_ == nullptr) return add_undefined(segment);
  const standards::Type::Use& use = type_->use(segment.tag);
  if (use.holds_key) find_keys(segment);
  if (checks_ == Checks::none || findings_.full()) return;

  const StructureChecker::Step step = structure_.advance(segment, use);
  if (step.move > Move::again || structure_.is_guessing()) [[unlikely]]
    return add_irregular(segment, step);
  const standards::Place& place = *step.place;
  if (checks_ == Checks::elements) {
    elements_.check(segment, *place.segment);
    totals_.add(segment, place);
  }
  if (place.hierarchical) hierarchy_.add(segment, place, false);
  if (tree_ && !findings_.has_error()) builder_.add(segment, place, step.move == Move::again);
}

/// A segment that is refused, waived, or in a loop whose qualifier is wrong.
void BodyReader::add_irregular(const Segment& segment, StructureChecker::Step step) {
  const auto [place, move] = step;
  if (move == Move::refused) return;
  const bool guessed = structure_.is_guessing();
  const standards::Segment* const definition =
      place == nullptr || guessed ? type_->segment(segment.tag) : place->segment;
  if (checks_ == Checks::elements && !(guessed && findings_.has_error())) {
    definition != nullptr ? elements_.check(segment, *definition) : elements_.check_characters(segment);
    if (place != nullptr) totals_.add(segment, *place);
  }
  if (place != nullptr && place->hierarchical) hierarchy_.add(segment, *place, guessed);
  if (!tree_ || findings_.has_error()) return;
  if (place == nullptr) return builder_.add_unplaced(segment, definition);
  if (move == Move::aside) return builder_.add_aside(segment, *place);
  builder_.add(segment, *place, move == Move::again);
  if (move == Move::back) builder_.mark_reopened();
}

void BodyReader::end(const Segment& trailer) {
  if (type_ == nullptr || checks_ == Checks::none || findings_.full()) return;
  structure_.end(trailer);
  hierarchy_.end(trailer);
  totals_.end();
}

void BodyReader::add_undefined(const Segment& segment) {
  if (checks_ == Checks::none || findings_.full()) return;
  if (segment.tag >= malformed_tag || !is_tag(segment.name())) {
    findings_.add(Rule::segment_unknown, spot_in(segment), "this is not a tag", Weight::binding);
    return;
  }
  elements_.check_characters(segment);
  if (tree_ && !findings_.has_error()) builder_.add_undefined(segment);
}

void BodyReader::find_keys(const Segment& segment) {
  for (const standards::KeySource& source : type_->keys()) {
    if (source.tag != segment.tag || keys_.size() == keys_max) continue;
    if (source.qualifier.element != 0 &&
        segment.value(source.qualifier.element, source.qualifier.component) != source.qualifier_code) {
      continue;
    }
    std::string_view value = segment.value(source.value.element, source.value.component);
    value = value.substr(0, value.find_last_not_of(' ') + 1);
    std::string repaired;
    if (segment.quirks != 0 || value.size() > key_max_characters)
      value = repaired = excerpt(value, key_max_characters);
    const auto same = [&](const Key& key) { return key.value == value && key.source->kind == source.kind; };
    if (!value.empty() && std::ranges::none_of(keys_, same)) keys_.push_back({&source, arena_.copy(value)});
  }
}

}  // namespace waybill::edi
