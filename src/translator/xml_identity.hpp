// A partner speaks only as itself, and only to us.
#pragma once

#include <pugixml.hpp>

#include "syntax/xml/faults.hpp"
#include "translator/profile.hpp"
#include "translator/xml_types.hpp"

namespace waybill::translator {

/// Every id given for the sender must be the partner's, as an application may go by any of them.
/// One of those given for the receiver must be ours: the others may be the partner's own numbers for us.
/// A party that is left out claims nothing. One that is there with no id at all is a fault.
void check_identities(pugi::xml_node root, const XmlClassification& kind, const Profile& profile,
                      xml::Faults& faults);

}  // namespace waybill::translator
