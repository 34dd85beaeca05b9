// Xerces reports a misplaced element at its parent's end tag, with the whole content model for a reason.
// Here its complaints become sentences that name the element at fault.
#pragma once

#include <cstdint>
#include <pugixml.hpp>
#include <string>

#include "syntax/xml/faults.hpp"
#include "syntax/xml/shape.hpp"

namespace waybill::xml {

struct Complaint {
  enum class Kind : std::uint8_t { undeclared, content, attribute, value, other };
  Kind kind;
  std::string message;  // Xerces's own.
};

/// Adds the fault behind a complaint about `element`, unless the same one is there already.
void explain(const Complaint& complaint, pugi::xml_node element, const Shapes& shapes, Faults& faults);

}  // namespace waybill::xml
