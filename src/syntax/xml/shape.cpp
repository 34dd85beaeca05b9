#include "syntax/xml/shape.hpp"

#include <algorithm>
#include <xercesc/framework/psvi/XSAttributeDeclaration.hpp>
#include <xercesc/framework/psvi/XSAttributeUse.hpp>
#include <xercesc/framework/psvi/XSComplexTypeDefinition.hpp>
#include <xercesc/framework/psvi/XSElementDeclaration.hpp>
#include <xercesc/framework/psvi/XSModel.hpp>
#include <xercesc/framework/psvi/XSModelGroup.hpp>
#include <xercesc/framework/psvi/XSNamedMap.hpp>
#include <xercesc/framework/psvi/XSParticle.hpp>
#include <xercesc/framework/psvi/XSSimpleTypeDefinition.hpp>

#include "syntax/xml/nodes.hpp"
#include "syntax/xml/xerces.hpp"

namespace waybill::xml {
namespace {

using namespace xercesc;

template <class Component, class Visit>
void for_each_global(XSModel& model, XSConstants::COMPONENT_TYPE kind, const Visit& visit) {
  XSNamedMap<XSObject>* const components = model.getComponents(kind);
  for (XMLSize_t at = 0; components != nullptr && at < components->getLength(); ++at) {
    visit(*static_cast<Component*>(components->item(at)));
  }
}

template <class Item, class Visit>
void for_each_item(RefVectorOf<Item>* list, const Visit& visit) {
  for (XMLSize_t at = 0; list != nullptr && at < list->size(); ++at) visit(*list->elementAt(at));
}

Reading reading_of(XSSimpleTypeDefinition& type) {
  if (type.getVariety() == XSSimpleTypeDefinition::VARIETY_ATOMIC && type.getNumeric())
    return Reading::number;
  const std::string whitespace = to_utf8(type.getLexicalFacetValue(XSSimpleTypeDefinition::FACET_WHITESPACE));
  if (whitespace == "replace") return Reading::one_line;
  return whitespace == "collapse" ? Reading::collapsed : Reading::verbatim;
}

std::string built_in_base(XSTypeDefinition* type) {
  while (to_utf8(type->getNamespace()) != "http://www.w3.org/2001/XMLSchema") type = type->getBaseType();
  return to_utf8(type->getName());
}

}  // namespace

class Shapes::Compiler {
 public:
  Compiler(XSModel& model, std::deque<Shape>& all) : all_{all} {
    for_each_global<XSElementDeclaration>(model, XSConstants::ELEMENT_DECLARATION, [&](auto& element) {
      if (auto* const head = element.getSubstitutionGroupAffiliation())
        substitutes_[head].push_back(&element);
    });
  }

  const Shape* compile(XSTypeDefinition& type) {
    Shape*& known = compiled_[&type];
    if (known != nullptr) return known;
    Shape& shape = *(known = &all_.emplace_back());
    if (type.getTypeCategory() == XSTypeDefinition::SIMPLE_TYPE) {
      shape.scalar = true;
      add_text(shape, static_cast<XSSimpleTypeDefinition&>(type));
    } else {
      add_complex(shape, static_cast<XSComplexTypeDefinition&>(type));
    }
    return &shape;
  }

  Shape::Child declare(XSElementDeclaration& element, bool required, bool repeats) {
    return {to_utf8(element.getName()), to_utf8(element.getNamespace()),
            compile(*element.getTypeDefinition()), required, repeats};
  }

 private:
  static void add_text(Shape& shape, XSSimpleTypeDefinition& type) {
    shape.reading = reading_of(type);
    shape.text_type = built_in_base(&type);
  }

  void add_complex(Shape& shape, XSComplexTypeDefinition& type) {
    for_each_item(type.getAttributeUses(), [&](XSAttributeUse& use) {
      XSAttributeDeclaration& attribute = *use.getAttrDeclaration();
      XSSimpleTypeDefinition* const value = attribute.getTypeDefinition();
      shape.attributes.push_back(
          {to_utf8(attribute.getName()), value != nullptr ? reading_of(*value) : Reading::verbatim});
    });
    if (type.getContentType() == XSComplexTypeDefinition::CONTENTTYPE_SIMPLE) {
      shape.scalar = shape.attributes.empty() && type.getAttributeWildcard() == nullptr;
      if (auto* const text = type.getSimpleType()) add_text(shape, *text);
    } else if (auto* const particle = type.getParticle()) {
      shape.children = children_of(*particle, shape);
    }
  }

  std::vector<Shape::Child> children_of(XSParticle& particle, Shape& parent) {
    std::vector<Shape::Child> children;
    bool alternatives = false;
    if (auto* const element = particle.getElementTerm()) {
      add_with_substitutes(children, *element);
      alternatives = children.size() > 1;
      if (alternatives) parent.ordered = false;
    } else if (auto* const group = particle.getModelGroupTerm()) {
      alternatives = group->getCompositor() == XSModelGroup::COMPOSITOR_CHOICE;
      if (group->getCompositor() != XSModelGroup::COMPOSITOR_SEQUENCE || repeats(particle)) {
        parent.ordered = false;
      }
      for_each_item(group->getParticles(), [&](XSParticle& part) {
        for (Shape::Child& child : children_of(part, parent))
          merge(children, std::move(child), alternatives, parent);
      });
    } else {
      parent.open = true;
    }
    for (Shape::Child& child : children) {
      child.required = child.required && !alternatives && particle.getMinOccurs() > 0;
      child.repeats = child.repeats || repeats(particle);
    }
    return children;
  }

  static bool repeats(const XSParticle& particle) {
    return particle.getMaxOccursUnbounded() || particle.getMaxOccurs() > 1;
  }

  void add_with_substitutes(std::vector<Shape::Child>& children, XSElementDeclaration& element) {
    children.push_back(declare(element, true, false));
    for (XSElementDeclaration* const substitute : substitutes_[&element]) {
      add_with_substitutes(children, *substitute);
    }
  }

  /// A name that is declared twice can come twice, unless the two are alternatives.
  static void merge(std::vector<Shape::Child>& children, Shape::Child child, bool alternative,
                    Shape& parent) {
    const auto namesake = std::ranges::find(children, child.name, &Shape::Child::name);
    if (namesake == children.end()) return children.push_back(std::move(child));
    namesake->repeats = namesake->repeats || child.repeats || !alternative;
    parent.ordered = false;
  }

  std::deque<Shape>& all_;
  std::map<const XSTypeDefinition*, Shape*> compiled_;
  std::map<const XSElementDeclaration*, std::vector<XSElementDeclaration*>> substitutes_;
};

const Shape::Child* find_child(const Shape& shape, std::string_view name, const Shape::Child* hint) {
  const Shape::Child* const first = shape.children.data();
  const Shape::Child* const last = first + shape.children.size();
  if (hint == nullptr) hint = first;
  if (const auto* found = std::ranges::find(hint, last, name, &Shape::Child::name); found != last)
    return found;
  const auto* const found = std::ranges::find(first, hint, name, &Shape::Child::name);
  return found != hint ? found : nullptr;
}

Shapes::Shapes(XSModel& model) {
  Compiler compiler{model, all_};
  for_each_global<XSElementDeclaration>(model, XSConstants::ELEMENT_DECLARATION, [&](auto& element) {
    roots_.push_back(compiler.declare(element, true, false));
  });
  for_each_global<XSTypeDefinition>(model, XSConstants::TYPE_DEFINITION, [&](auto& type) {
    named_types_[{to_utf8(type.getNamespace()), to_utf8(type.getName())}] = compiler.compile(type);
  });
}

const Shape& Shapes::of(pugi::xml_node element, const Shape::Child* declaration) const {
  if (declaration == nullptr) return undescribed_;
  // A document may put a derived type in the declared one's place. A scalar stays one, to keep its shape.
  for (const pugi::xml_attribute attribute : element.attributes()) {
    if (!is_schema_attribute(element, attribute.name(), "type")) continue;
    const std::string_view type = trimmed(attribute.value());
    const auto named =
        named_types_.find({std::string{namespace_of(element, type)}, std::string{local_name(type)}});
    if (named != named_types_.end() && named->second->scalar == declaration->shape->scalar) {
      return *named->second;
    }
  }
  return *declaration->shape;
}

const Shape& Shapes::of(pugi::xml_node element) const {
  const std::string_view name = local_name(element.name());
  if (is_element(element.parent())) return of(element, find_child(of(element.parent()), name));
  const auto root = std::ranges::find_if(roots_, [&](const Shape::Child& candidate) {
    return candidate.name == name && candidate.name_space == namespace_of(element, element.name());
  });
  return of(element, root != roots_.end() ? &*root : nullptr);
}

}  // namespace waybill::xml
