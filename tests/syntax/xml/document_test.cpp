#include <gmock/gmock.h>
#include <iconv.h>

#include <atomic>
#include <thread>

#include "reading.hpp"

namespace waybill::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

std::string encoded(std::string text, const char* encoding) {
  std::string bytes(text.size() * 4 + 4, '\0');
  char* in = text.data();
  char* out = bytes.data();
  std::size_t in_left = text.size();
  std::size_t out_left = bytes.size();
  iconv_t converter = iconv_open(encoding, "UTF-8");
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  return bytes.substr(0, bytes.size() - out_left);
}

std::string with_every(std::string_view text, char letter, std::string_view replacement) {
  std::string changed;
  for (const char each : text) changed += each == letter ? replacement : std::string_view{&each, 1};
  return changed;
}

TEST(XmlInvoice, TreeHasArraysExactNumbersAndOneShapeForTextWithAttributes) {
  const XmlReading reading = read_xml(sample_invoice());
  EXPECT_THAT(reading.diagnostics, IsEmpty());
  EXPECT_THAT(
      reading.tree,
      AllOf(HasSubstr(R"("ID":{"#text":"INV-2026-0317"},"IssueDate":"2026-03-17")"),
            HasSubstr(R"("Note":[{"#text":"Shelf space & leaflets for the spring campaign"}])"),
            HasSubstr(R"("PayableAmount":{"#text":1206.37,"@currencyID":"EUR"})"), Not(HasSubstr("xmlns"))));
}

TEST(XmlInvoice, EachFaultIsOneDiagnosticWithLineAndPath) {
  const struct {
    std::string_view from, to, expected;
  } cases[] = {
      {"19.80", "19,80",
       R"(line 145, /Invoice/InvoiceLine[2]/Price/PriceAmount: "19,80" is not a number such as 1234.50 [xml-value])"},
      {"2026-04-16", "2026-02-30",
       R"(line 8, /Invoice/DueDate: "2026-02-30" is not a date such as 2026-03-02 [xml-value])"},
      {"2026-04-16", "", R"(line 8, /Invoice/DueDate: "" is not a date such as 2026-03-02 [xml-value])"},
      {"<cbc:IssueDate>2026-03-17</cbc:IssueDate>", "",
       "line 2, /Invoice: IssueDate is missing from Invoice [xml-element]"},
      {"<cbc:Note>", "<cbc:Colour a='1'><b><c/></b></cbc:Colour><cbc:Note>",
       "line 10, /Invoice/Colour: Colour does not belong in Invoice [xml-element]"},
      {"<cbc:Note>", "<Note>x</Note><cbc:Note>", "CommonBasicComponents-2\" [xml-element]"},
      {"<cbc:Note>", "<cbc:UUID>x</cbc:UUID><cbc:Note>",
       "line 10, /Invoice/UUID: UUID must come before InvoiceTypeCode [xml-element]"},
      {"<cbc:IssueDate>", "<cbc:ID>2</cbc:ID><cbc:IssueDate>",
       "line 7, /Invoice/ID[2]: ID may come only once in Invoice [xml-element]"},
      {R"( currencyID="EUR">50.00)", ">50.00",
       "line 73, /Invoice/AllowanceCharge/Amount: missing required attribute 'currencyID' [xml-attribute]"},
      {"</cbc:DueDate>", "</cbc:Due>",
       "line 8, /Invoice/DueDate: expected end of tag 'cbc:DueDate' [xml-syntax]"},
      {"&amp;", "&nbsp;", "line 10, /Invoice/Note: entity 'nbsp' not found [xml-syntax]"},
      {"</Invoice>", "</Invoice><Invoice/>",
       "a second document starts here; send one at a time [xml-syntax]"},
      {"<Invoice ", "<!DOCTYPE a><!DOCTYPE Invoice [<!ENTITY e 'x'>]><Invoice ",
       "more than one DOCTYPE [xml-syntax]"},
      {"ü", "\xFC",
       "line 48: byte 0xFC is not UTF-8, the encoding that the document declares [xml-encoding]"},
      {"UTF-8", "UTF-16",
       "the document declares the encoding UTF-16, but is not written in it [xml-encoding]"},
      {"UTF-8", "Klingon", R"(line 1: the encoding "Klingon" is not known [xml-encoding])"},
  };
  for (const auto& fault : cases) {
    const XmlReading reading = read_xml(replaced(sample_invoice(), fault.from, fault.to));
    EXPECT_FALSE(reading.accepted) << fault.to;
    EXPECT_THAT(reading.diagnostics, ElementsAre(EndsWith(std::string{fault.expected})));
  }
}

TEST(XmlInvoice, CutOffAnywhereIsRejected) {
  const std::string whole = sample_invoice();
  for (std::size_t size = 0; size < whole.size() - 1; size += 7) {
    EXPECT_FALSE(read_xml(whole.substr(0, size)).accepted) << size;
  }
}

TEST(XmlInvoice, AsSendersSaveItGivesTheSameTree) {
  const std::string clean = sample_invoice();
  const auto in = [&](const char* encoding) { return encoded(replaced(clean, "UTF-8", encoding), encoding); };
  const auto with_location = [&](const std::string& location) {
    return replaced(
        clean, "<Invoice ",
        "<Invoice xmlns:s='http://www.w3.org/2001/XMLSchema-instance' s:schemaLocation='" + location + "' ");
  };
  const std::string variants[] = {
      "\xEF\xBB\xBF" + clean,
      "\r\n  " + clean + "\n\n",
      with_every(clean, '\n', "\r\n"),
      with_every(clean, '\n', "\r"),
      clean.substr(clean.find("<Invoice")),
      in("ISO-8859-1"),
      in("windows-1252"),
      in("UTF-16"),
      in("UTF-16BE"),
      in("UTF-32"),
      in("IBM037"),
      replaced(clean, "Shelf space &amp; leaflets", "<![CDATA[Shelf]]> <![CDATA[space &]]> leaf<!-- -->lets"),
      replaced(clean, ">187.50<", ">\n +187.5000\n<"),
      replaced(clean, ">NW-770142<", ">\n  NW-770142\n<"),
      replaced(clean, "<Invoice ", "<!DOCTYPE Invoice SYSTEM 'missing.dtd' [<!-- ]> -->]>\n<Invoice "),
      with_location("urn:oasis:names:specification:ubl:schema:xsd:Invoice-2 missing.xsd"),
      with_location("missing.xsd"),
  };
  const std::string expected = read_xml(clean).tree;
  for (const std::string& variant : variants)
    EXPECT_EQ(read_xml(variant).tree, expected) << &variant - variants;
}

TEST(XmlEncoding, CharsetIsOnlyForADocumentThatDeclaresNone) {
  EXPECT_EQ(read_xml("<a>\xE9</a>", {.charset = "ISO-8859-1"}).tree, R"({"#text":"é"})");
  EXPECT_EQ(read_xml("<?xml version='1.0' encoding='utf-8'?><a>é</a>", {.charset = "ISO-8859-1"}).tree,
            R"({"#text":"é"})");
  EXPECT_THAT(read_xml("<a>\xE9</a>").diagnostics, ElementsAre(HasSubstr("set `charset`")));
}

TEST(XmlSafety, FilesThatADocumentNamesAreNotRead) {
  const TemporaryFolder folder;
  const std::string dtd = folder.file("a.dtd", "<!ENTITY secret 'read'>");
  EXPECT_THAT(
      read_xml("<!DOCTYPE a SYSTEM '" + dtd + "'><a>&secret;</a>", {.envelope_only = true}).diagnostics,
      ElementsAre(HasSubstr("entity 'secret' not found")));
  EXPECT_THAT(read_xml("<!DOCTYPE a [\n<!ENTITY e SYSTEM '" + dtd + "'>]><a>&e;</a>").diagnostics,
              ElementsAre("line 2: the DOCTYPE declares an entity, which is not accepted [xml-entity]"));

  const std::string xsd = folder.file("a.xsd",
                                      "<schema xmlns='http://www.w3.org/2001/XMLSchema' "
                                      "targetNamespace='urn:a'><element name='a'/></schema>");
  const auto profile =
      acme("xml/other/a", *xml::Schema::load(project_path("gateway/standards/xml/ubl/invoice.xsd")));
  const std::string self_described =
      "<a xmlns='urn:a' xmlns:s='http://www.w3.org/2001/XMLSchema-instance' s:schemaLocation='urn:a " + xsd +
      "'/>";
  EXPECT_THAT(read_xml(self_described, {.profile = &profile}).diagnostics,
              ElementsAre(HasSubstr("the schema has no root a in the namespace \"urn:a\"")));
}

TEST(XmlSafety, DocumentPastALimitIsRefused) {
  std::string attributes;
  std::string names;
  for (int number = 0; number < 6000; ++number) {
    attributes += " a" + std::to_string(number) + "=''";
    names += "<e" + std::to_string(number) + "/>";
  }
  const std::pair<std::string, std::string> cases[] = {
      {repeated("<a>", 200'000), "100 levels of elements [xml-limit]"},
      {"<a" + attributes + "/>", "256 attributes on an element and its ancestors [xml-limit]"},
      {"<a xmlns='" + std::string(257, 'u') + "'/>", "256 bytes in a namespace [xml-limit]"},
      {"<a>" + names + "</a>", "5000 different names [xml-limit]"},
      {"<a>" + repeated(std::string(1000, '='), 10'000) + "</a>", "10000000 tags and attributes [xml-limit]"},
      {"<a>" + std::string(std::size_t{128} << 20U, ' '), "larger than 128 MiB [xml-limit]"},
  };
  for (const auto& [bytes, expected] : cases)
    EXPECT_THAT(read_xml(bytes).diagnostics, ElementsAre(EndsWith(expected)));
}

TEST(XmlSafety, CheckingStopsAfterFiftyFaults) {
  const std::string periods =
      repeated("<cac:InvoicePeriod><cbc:EndDate>?</cbc:EndDate></cac:InvoicePeriod>", 500);
  const XmlReading reading =
      read_xml(replaced(sample_invoice(), "<cac:OrderReference>", periods + "<cac:OrderReference>"));
  ASSERT_EQ(reading.diagnostics.size(), 51U);
  EXPECT_THAT(reading.diagnostics.back(), HasSubstr("too many faults"));
}

TEST(XmlSafety, ThreadsShareOneSchema) {
  const std::string good = sample_invoice();
  const std::string bad = replaced(good, "<cbc:ID>1</cbc:ID>", "<x:ID xmlns:x='urn:x'/>");
  std::atomic<int> right = 0;
  {
    std::vector<std::jthread> threads;
    threads.reserve(4);
    while (threads.size() < 4) {
      threads.emplace_back([&] {
        for (int round = 0; round < 50; ++round)
          right += read_xml(good).accepted && !read_xml(bad).accepted ? 1 : 0;
      });
    }
  }
  EXPECT_EQ(right, 200);
}

}  // namespace
}  // namespace waybill::testing
