#include "syntax/edi/lexer.hpp"

#include <bit>

#include "base/text.hpp"

namespace waybill::edi {
namespace {

/// The element that holds the size of the data after it, or zero.
constexpr std::uint32_t binary_size_element(Tag tag) {
  return tag == to_tag("BIN") ? 1 : tag == to_tag("BDS") ? 2 : 0;
}

/// Writes eight at a time, needed or not: that costs less than the branch that would count them.
std::uint32_t* append_positions(std::uint32_t* end, std::uint32_t base, std::uint32_t bits) {
  std::uint32_t* const last = end + std::popcount(bits);
  // Eight spare bits above keep the word from running out.
  std::uint64_t word = bits | std::uint64_t{0xFF} << 32U;
  do {
#pragma GCC unroll 8
    for (int count = 0; count < 8; ++count, word &= word - 1) *end++ = base + __builtin_ctzll(word);
  } while (end < last);
  return last;
}

int to_byte(std::optional<char> delimiter) { return delimiter ? static_cast<unsigned char>(*delimiter) : -1; }

}  // namespace

void Lexer::begin(const Delimiters& delimiters, Charset charset) {
  delimiters_ = delimiters;
  charset_ = std::move(charset);
  wrapping_.detect(peek(Wrapping::sample_bytes), delimiters);

  const bool lines = delimiters.ends_with_lines();
  const std::array terminators{lines ? '\r' : delimiters.terminator.back(),
                               lines ? '\n' : delimiters.terminator.back()};
  scannable_ = wrapping_.width() == 0 && delimiters.terminator.size() == 1;
  separators_ = {fill_block(delimiters.element),
                 fill_block(delimiters.component.value_or(delimiters.element)),
                 fill_block(delimiters.repetition.value_or(delimiters.element))};
  terminators_ = {fill_block(terminators[0]), fill_block(terminators[1])};
  release_ = fill_block(delimiters.release.value_or('\x7F'));
  plain_max_ = fill_block('~');
  upper_case_only_ = false;
  scanned_ = {.ends = ends_.data(),
              .component_byte = to_byte(delimiters.component),
              .repetition_byte = to_byte(delimiters.repetition)};

  uses_.fill(Use::data);
  std::fill_n(uses_.begin(), ' ' + 1, Use::blank);
  const auto assign = [&](std::optional<char> byte, Use given) {
    if (byte) uses_[to_byte(byte)] = given;
  };
  assign(delimiters.release, Use::release);
  assign(delimiters.repetition, Use::repetition);
  assign(delimiters.component, Use::component);
  assign(delimiters.element, Use::element);
  for (const char terminator : terminators) assign(terminator, Use::terminator);
}

std::string_view Lexer::peek(std::size_t size_bytes) {
  settle();
  return window_.peek(size_bytes);
}

void Lexer::skip(std::size_t size_bytes) {
  settle();
  for (const char byte : window_.rest().substr(0, size_bytes)) wrapping_.drops(byte);
  window_.consume(size_bytes);
}

bool Lexer::skip_data(std::uint64_t size_bytes) {
  settle();
  for (; size_bytes > 0; window_.consume(1)) {
    if (window_.rest().empty() && !window_.extend()) return false;
    if (!wrapping_.drops(window_.rest().front())) --size_bytes;
  }
  return true;
}

std::uint64_t Lexer::offset_bytes() {
  settle();
  return window_.offset_bytes();
}

/// An empty segment is layout too, as a blank line is where lines are segments.
bool Lexer::is_layout(char byte) const {
  return use(byte) == Use::blank || (use(byte) == Use::terminator && delimiters_.terminator.size() == 1);
}

[[gnu::always_inline]] inline bool Lexer::scan() {
  while (!window_.rest().empty() && is_layout(window_.rest().front())) window_.consume(1);
  const char* const text = window_.rest().data();
  const std::size_t size = std::min(window_.rest().size(), scanned_max_bytes);
  std::uint32_t* end = ends_.data();
  for (std::uint32_t at = 0; at < size; at += 2 * sizeof(Block)) {
    std::uint32_t separators = 0;
    std::uint32_t terminators = 0;
    std::uint32_t odd = 0;
    for (const unsigned half : {0U, 16U}) {
      const Block block = load_block(text + at + half);
      separators |= to_bits((block == separators_[0]) | (block == separators_[1]) | (block == separators_[2]))
                    << half;
      terminators |= to_bits((block == terminators_[0]) | (block == terminators_[1])) << half;
      odd |= to_bits((block < ' ') | (block > plain_max_) | (block == release_)) << half;
    }
    const std::uint32_t inside = terminators ^ (terminators - 1);  // Through the first terminator.
    const std::uint32_t delimiters = (separators | terminators) & inside;
    if ((odd & inside & ~delimiters) != 0) return false;
    end = append_positions(end, at, delimiters);
    if (terminators == 0) continue;
    if (end[-1] >= size) return false;

    scanned_.text = text;
    scanned_.field_count = static_cast<std::uint32_t>(end - ends_.data());
    scanned_.position = 0;
    scanned_.offset_bytes = window_.offset_bytes();
    scanned_.set_tag();
    if (binary_size_element(scanned_.tag) != 0) return false;
    pending_bytes_ = end[-1] + 1;
    return true;
  }
  return false;
}

Segment* Lexer::next() {
  settle();
  if (scannable_ && scan()) [[likely]]
    return &scanned_;
  if (too_long_ || !skip_layout()) return nullptr;
  return copy();
}

/// False at the end of the payload.
bool Lexer::skip_layout() {
  for (;;) {
    const std::string_view next = window_.peek(next_line.size());
    if (next.empty()) return false;
    if (next != next_line && !is_layout(next.front())) return true;
    skip(next == next_line ? next_line.size() : 1);
  }
}

Segment* Lexer::copy() {
  wrapping_at_segment_ = wrapping_;
  copied_.clear();
  quirks_ = 0;
  std::uint32_t size_element = 0;
  for (std::uint32_t index = 0;; ++index) {
    const std::optional<Break> after = copy_field();
    if (too_long_) return nullptr;
    copied_.add(charset_.decode(field_), after.value_or(Break::element));
    if (plain_max_[0] < 'a' && std::ranges::any_of(field_, is_lower)) {
      quirks_ |= lower_case;
      plain_max_ = fill_block('~');
    }
    if (!after) break;
    if (index == 0 && field_.size() == 3 && delimiters_.binary_segments) {
      size_element = binary_size_element(to_tag(field_));
    } else if (index != 0 && index == size_element && copy_binary()) {
      break;
    }
  }
  copied_.finish(window_.offset_bytes());
  copy_ = copied_.view();
  copy_.quirks |= quirks_;
  return &copy_;
}

/// Gives what follows the field, or nothing after the last.
std::optional<Break> Lexer::copy_field() {
  field_.clear();
  for (bool released = false;;) {
    if (!released && wrapping_.width() == 0) copy_data();
    too_long_ = pending_bytes_ >= segment_max_bytes;
    if (too_long_ || (pending_bytes_ == window_.rest().size() && !window_.extend())) {
      quirks_ |= unterminated;
      return std::nullopt;
    }
    const char byte = window_.rest()[pending_bytes_++];
    if (wrapping_.drops(byte)) continue;
    if (std::exchange(released, false)) {
      if (use(byte) <= Use::blank) quirks_ |= needless_release;
      field_ += byte;
      continue;
    }
    switch (use(byte)) {
      case Use::element:
        return Break::element;
      case Use::component:
        return Break::component;
      case Use::repetition:
        return Break::repetition;
      case Use::release:
        released = true;
        break;
      case Use::terminator:
        if (ends_segment()) return std::nullopt;
        [[fallthrough]];
      default:
        field_ += byte;
    }
  }
}

/// Takes the run of bytes that delimit nothing.
void Lexer::copy_data() {
  const std::string_view rest = window_.rest().substr(0, segment_max_bytes).substr(pending_bytes_);
  const std::string_view data{rest.begin(),
                              std::ranges::find_if(rest, [&](char byte) { return use(byte) > Use::blank; })};
  field_ += data;
  pending_bytes_ += data.size();
}

/// At a terminator's last byte: takes its other bytes, if it has any, back out of the field.
bool Lexer::ends_segment() {
  const std::string_view others{delimiters_.terminator.data(), delimiters_.terminator.size() - 1};
  if (!field_.ends_with(others)) return false;
  field_.resize(field_.size() - others.size());
  return true;
}

/// After the field that gives its size. False, having read nothing, unless a terminator follows that much.
bool Lexer::copy_binary() {
  const std::size_t size =
      std::min<std::uint64_t>(to_count(field_).value_or(UINT64_MAX), binary_max_bytes + 1);
  const std::size_t total = pending_bytes_ + size + delimiters_.terminator.size();
  const std::string_view all = size <= binary_max_bytes ? window_.peek(total) : std::string_view{};
  if (all.size() != total || use(all.back()) != Use::terminator) {
    quirks_ |= binary_length_wrong;
    return false;
  }
  for (const char byte : all.substr(pending_bytes_)) wrapping_.drops(byte);
  copied_.add(to_base64(all.substr(pending_bytes_, size)));
  pending_bytes_ = total;
  return true;
}

}  // namespace waybill::edi
