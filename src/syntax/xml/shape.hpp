// What a schema says about the tree: which elements repeat, which are numbers and which have attributes.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>
#include <xercesc/util/XercesDefs.hpp>

namespace XERCES_CPP_NAMESPACE {
class XSModel;
}

namespace waybill::xml {

/// How a text becomes a value.
enum class Reading : std::uint8_t {
  verbatim,
  one_line,   // Trimmed, with a space for each tab and line break.
  collapsed,  // The same, with one space for each run of them.
  number,
};

/// One type of element. The default is for an element that no schema describes.
struct Shape {
  struct Child {
    std::string name;
    std::string name_space;
    const Shape* shape;
    bool required;
    bool repeats;
  };
  struct Attribute {
    std::string name;
    Reading reading;
  };

  /// The type admits no attribute and no element, so its text stands for it.
  bool scalar = false;
  Reading reading = Reading::verbatim;
  /// The built-in type that its text is of, such as "date".
  std::string text_type;
  std::vector<Attribute> attributes;
  std::vector<Child> children;
  /// The children come in just this order, with no choices or repeating groups.
  bool ordered = true;
  /// A wildcard admits elements beside the children.
  bool open = false;
};

/// Null if there is none. Looking starts at `hint`, as the next element is usually just after the last.
[[nodiscard]] const Shape::Child* find_child(const Shape& shape, std::string_view name,
                                             const Shape::Child* hint = nullptr);

/// The shapes of one schema.
class Shapes {
 public:
  /// Without a schema.
  Shapes() = default;
  explicit Shapes(xercesc::XSModel& model);
  Shapes(const Shapes&) = delete;
  Shapes& operator=(const Shapes&) = delete;

  /// The shape of `element`, from its xsi:type or else its declaration, which is null if it has none.
  [[nodiscard]] const Shape& of(pugi::xml_node element, const Shape::Child* declaration) const;
  /// The same, found by walking down from the root.
  [[nodiscard]] const Shape& of(pugi::xml_node element) const;

 private:
  class Compiler;

  std::deque<Shape> all_;
  Shape undescribed_;
  std::vector<Shape::Child> roots_;
  std::map<std::pair<std::string, std::string>, const Shape*> named_types_;  // By namespace and name.
};

}  // namespace waybill::xml
