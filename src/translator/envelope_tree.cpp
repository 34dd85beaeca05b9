#include "translator/envelope_tree.hpp"

#include "syntax/edi/segment_tree.hpp"

namespace waybill::translator {

using document::Key;
using document::Member;
using document::Value;

Value EnvelopeTree::build(const edi::InterchangeReport& interchange, const standards::Type& service,
                          const edi::Segment& header, std::string_view type, document::Arena& arena) {
  static constexpr Key type_key{"type"};
  static constexpr Key number_key{"controlNumber"};
  if (shared_.empty()) build_shared(interchange, service);
  const standards::Segment& definition = *service.segment(header.tag);
  const std::string_view number =
      header.value(interchange.dialect->layout().transaction.control_number_element);
  Member* const first = arena.allocate<Member>(shared_.size() + 3);
  Member* last = std::ranges::copy(shared_, first).out;
  *last++ = {type_key, Value::string(type)};
  *last++ = {number_key, Value::string(arena.copy(number))};
  *last++ = {definition.key, edi::to_tree(header, definition, delimiters_, arena)};
  return Value::object({first, last});
}

void EnvelopeTree::build_shared(const edi::InterchangeReport& interchange, const standards::Type& service) {
  const edi::Layout& layout = interchange.dialect->layout();
  arena_.reset();
  share("syntax", Value::string(layout.syntax));
  share("sender", party(interchange.header.sender));
  share("receiver", party(interchange.header.receiver));
  share("test", Value::boolean(interchange.header.test));
  share("interchangeControlNumber", text(interchange.header.control_number));
  share_header(interchange.header.segment.view(), service, layout.interchange_secrets);
  if (const edi::SegmentBuffer& group = interchange.groups.back().header; !group.empty()) {
    share("groupControlNumber", text(group.value(layout.group.control_number_element)));
    share_header(group.view(), service, layout.group_secrets);
  }
}

Value EnvelopeTree::party(const edi::Party& named) {
  const std::array<Member, 2> members{
      {{Key{"id"}, text(named.id)}, {Key{"qualifier"}, text(named.qualifier)}}};
  return Value::object(arena_.copy(std::span<const Member>{members}.first(named.qualifier.empty() ? 1 : 2)));
}

void EnvelopeTree::share_header(const edi::Segment& header, const standards::Type& service,
                                standards::PositionSet secrets) {
  edi::SegmentBuffer open;
  open.add(header.name());
  for (std::size_t field = 1, position = 1; field < header.field_count; ++field) {
    open.add((secrets >> position & 1U) != 0 ? "" : header.field(field), header.after(field));
    if (header.after(field) == edi::Break::element) ++position;
  }
  open.finish(0);
  const standards::Segment& definition = *service.segment(header.tag);
  shared_.push_back({definition.key, edi::to_tree(open.view(), definition, delimiters_, arena_)});
}

}  // namespace waybill::translator
