#include <gmock/gmock.h>

#include "reading.hpp"

namespace waybill::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string xsd(std::string_view content) {
  return "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>\n" + std::string{content} +
         "\n</xs:schema>";
}

/// Reads `<r>content</r>` under a schema where r has the type `model`.
XmlReading read_under(const std::string& model, const std::string& content, const std::string& globals = {}) {
  const TemporaryFolder folder;
  const std::string schema =
      xsd("<xs:element name='r'><xs:complexType>" + model + "</xs:complexType></xs:element>" + globals);
  const auto profile = acme("xml/other/r", *xml::Schema::load(folder.file("r.xsd", schema)));
  return read_xml("<r xmlns:i='http://www.w3.org/2001/XMLSchema-instance'>" + content + "</r>",
                  {.profile = &profile});
}

std::string tree_of_one(const std::string& type, const std::string& text) {
  return read_under("<xs:sequence><xs:element name='a' type='xs:" + type + "'/></xs:sequence>",
                    "<a>" + text + "</a>")
      .tree;
}

TEST(XmlTree, WhatTheSchemaLetsRepeatIsAlwaysAnArray) {
  const std::string a = "<xs:element name='a' type='xs:int'/>";
  const std::string b = "<xs:element name='b' type='xs:int' minOccurs='0'/>";
  EXPECT_EQ(read_under("<xs:sequence>" + a + b + "</xs:sequence>", "<a>1</a>").tree, R"({"a":1})");
  EXPECT_EQ(read_under("<xs:sequence maxOccurs='2'>" + a + b + "</xs:sequence>", "<a>1</a>").tree,
            R"({"a":[1]})");
  EXPECT_EQ(read_under("<xs:sequence>" + b + a + b + "</xs:sequence>", "<a>1</a><b>2</b>").tree,
            R"({"b":[2],"a":1})");
  EXPECT_EQ(
      read_under("<xs:choice>" + a + "<xs:sequence><xs:element name='c'/>" + a + "</xs:sequence></xs:choice>",
                 "<a>1</a>")
          .tree,
      R"({"a":1})");
  EXPECT_EQ(
      read_under("<xs:choice maxOccurs='unbounded'>" + a + b + "</xs:choice>", "<a>1</a><b>2</b><a>3</a>")
          .tree,
      R"({"a":[1,3],"b":[2]})");
}

TEST(XmlFaults, MissingElementIsNamedBesideAChoiceAndAnAlternativeIsNot) {
  const std::string model =
      "<xs:sequence><xs:choice><xs:element name='a'/><xs:element name='b'/></xs:choice><xs:element "
      "name='c'/></xs:sequence>";
  EXPECT_THAT(read_under(model, "<b/>").diagnostics, ElementsAre(HasSubstr("c is missing from r")));
}

TEST(XmlTree, TextIsReadByItsType) {
  EXPECT_EQ(tree_of_one("decimal", "1234567890123456789012.345678"),
            R"({"a":1234567890123456789012.345678})");
  EXPECT_EQ(tree_of_one("double", "1.5E2"), R"({"a":150})");
  EXPECT_EQ(tree_of_one("string", " 007\n"), R"({"a":" 007\n"})");
  EXPECT_EQ(tree_of_one("normalizedString", " a\n b "), R"({"a":"a  b"})");
  EXPECT_EQ(tree_of_one("token", " a\n b "), R"({"a":"a b"})");
  EXPECT_EQ(tree_of_one("string", " "), "{}");
}

TEST(XmlTree, NumberThatADecimalCannotHoldIsNeverRounded) {
  const std::string digits = "1." + repeated("3", 40);
  EXPECT_EQ(tree_of_one("decimal", digits), R"({"a":")" + digits + R"("})");
  EXPECT_EQ(tree_of_one("decimal", "1.5" + repeated("0", 40)), R"({"a":1.5})");
  EXPECT_EQ(tree_of_one("double", "INF"), R"({"a":"INF"})");
}

TEST(XmlTree, SubstitutesAndDerivedTypesKeepTheirOwnShapes) {
  EXPECT_EQ(
      read_under(
          "<xs:sequence><xs:element ref='head'/></xs:sequence>", "<member>5</member>",
          "<xs:element name='head' type='xs:decimal'/><xs:element name='member' substitutionGroup='head'/>")
          .tree,
      R"({"member":5})");
  EXPECT_EQ(
      read_under("<xs:sequence><xs:element name='a' type='Base'/></xs:sequence>",
                 "<a i:type='More' n='2'><b>5</b></a>",
                 "<xs:complexType name='Base'/><xs:complexType name='More'><xs:complexContent>"
                 "<xs:extension base='Base'><xs:sequence><xs:element name='b' type='xs:int'/></xs:sequence>"
                 "<xs:attribute name='n' type='xs:int'/></xs:extension></xs:complexContent></xs:complexType>")
          .tree,
      R"({"a":{"@type":"More","@n":2,"b":5}})");
}

TEST(XmlTree, WithoutASchemaEveryElementIsAnArrayOfObjects) {
  EXPECT_EQ(read_xml("<r xmlns:p='urn:p'><b xml:lang='en'>1</b><p:a id='x' p:id='y'/><b>2</b><c/></r>").tree,
            R"({"b":[{"#text":"1","@lang":"en"},{"#text":"2"}],"a":[{"@id":"x","@p:id":"y"}]})");
}

TEST(XmlSchema, FacetsAndIdentityConstraintsAreEnforced) {
  const std::string model = "<xs:sequence><xs:element ref='list'/></xs:sequence>";
  const std::string list =
      "<xs:element name='list'><xs:complexType><xs:sequence><xs:element name='a' "
      "maxOccurs='9'><xs:simpleType>"
      "<xs:restriction base='xs:decimal'><xs:maxInclusive "
      "value='5'/></xs:restriction></xs:simpleType></xs:element>"
      "</xs:sequence></xs:complexType><xs:unique name='u'><xs:selector xpath='a'/><xs:field "
      "xpath='.'/></xs:unique></xs:element>";
  EXPECT_THAT(read_under(model, "<list><a>6</a></list>", list).diagnostics,
              ElementsAre(AllOf(HasSubstr("/r/list/a: "), HasSubstr("maxInclusive"))));
  EXPECT_THAT(read_under(model, "<list><a>1</a><a>1</a></list>", list).diagnostics,
              ElementsAre(HasSubstr("duplicate")));
}

TEST(XmlSchema, MistakeNamesFileAndLine) {
  const std::pair<std::string, std::string> cases[] = {
      {xsd("<xs:element name='a' type='Missing'/>"), "part.xsd:2: "},
      {xsd("<xs:element name='a'>"), "part.xsd:3: "},
      {xsd("<xs:include schemaLocation='gone.xsd'/>"), "gone.xsd: No such file"},
      {xsd("<xs:import namespace='urn:x' schemaLocation='http://schemas.invalid/x.xsd'/>"),
       "part.xsd:2: http://schemas.invalid/x.xsd is never fetched"},
      {"<Invoice/>", "part.xsd:1: "},
  };
  for (const auto& [part, expected] : cases) {
    const TemporaryFolder folder;
    const std::string part_path = folder.file("my part.xsd", part);
    for (const std::string& path :
         {part_path, folder.file("root.xsd", xsd("<xs:include schemaLocation='my part.xsd'/>"))}) {
      const auto schema = xml::Schema::load(path);
      ASSERT_FALSE(schema) << part;
      EXPECT_THAT(schema.error().message, HasSubstr(expected));
    }
  }
  EXPECT_THAT(xml::Schema::load("missing.xsd").error().message, HasSubstr("missing.xsd: No such file"));
}

TEST(XmlSchema, OfficialUblSchemaGivesTheSampleTheSameTree) {
  const auto official = shared_path("data/reference/ubl-2.1/maindoc/UBL-Invoice-2.1.xsd");
  if (!official) GTEST_SKIP() << "needs the UBL 2.1 schemas";
  const auto profile = acme("xml/ubl/Invoice", *xml::Schema::load(*official));
  EXPECT_EQ(read_xml(sample_invoice(), {.profile = &profile}).tree, read_xml(sample_invoice()).tree);

  const std::string beyond_the_core =
      replaced(sample_invoice(), "<cac:PaymentMeans>",
               "<cac:DeliveryTerms><cbc:X/></cac:DeliveryTerms><cac:PaymentMeans>");
  EXPECT_TRUE(read_xml(beyond_the_core).accepted);
  EXPECT_THAT(read_xml(beyond_the_core, {.profile = &profile}).diagnostics,
              ElementsAre(HasSubstr("X does not belong in DeliveryTerms")));
}

}  // namespace
}  // namespace waybill::testing
