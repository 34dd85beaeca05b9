#pragma once

#include <pugixml.hpp>

#include "document/value.hpp"
#include "syntax/xml/shape.hpp"

namespace waybill::xml {

/// The content of `root` as an object. It views the pugixml document and `arena`.
[[nodiscard]] document::Value build_tree(pugi::xml_node root, const Shapes& shapes, document::Arena& arena);

}  // namespace waybill::xml
