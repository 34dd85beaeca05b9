#include "syntax/edi/body_reader.hpp"

#include "syntax/edi/text.hpp"

namespace waybill::edi {
namespace {

constexpr std::size_t key_max_characters = 80;

bool is_tag(const Segment& segment) {
  const std::string_view name = segment.name();
  return segment.tag < malformed_tag && name.size() >= 2 && is_upper(name.front()) &&
         std::ranges::all_of(name, [](char byte) { return is_upper(byte) || is_digit(byte); });
}

}  // namespace

void BodyReader::begin(const standards::Type* type, Checks checks, bool tree) {
  type_ = type;
  checks_ = checks;
  tree_ = tree;
  arena_.reset();
  keys_.clear();
  hierarchy_.clear();
  builder_.begin();
  if (type != nullptr) structure_.begin(*type);
}

void BodyReader::add(const Segment& segment) {
  if (type_ == nullptr) return add_undefined(segment);
  const standards::Type::Use& use = type_->use(segment.tag);
  if (use.holds_key) find_keys(segment);
  if (checks_ == Checks::none || findings_.full()) return;

  const auto [place, again] = structure_.advance(segment, use);
  if (place == nullptr) return;
  if (checks_ == Checks::elements) elements_.check(segment, *place->segment);
  if (place->hierarchical) hierarchy_.add(segment, *place->segment);
  if (tree_ && !findings_.has_error()) builder_.add(segment, *place, again);
}

void BodyReader::end(const Segment& trailer) {
  if (type_ != nullptr && checks_ != Checks::none && !findings_.full()) structure_.end(trailer);
}

void BodyReader::add_undefined(const Segment& segment) {
  if (checks_ == Checks::none || findings_.full()) return;
  if (!is_tag(segment)) return findings_.add(Rule::segment_unknown, spot_in(segment), "this is not a tag");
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
