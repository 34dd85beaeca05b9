#include <gmock/gmock.h>

#include "reading.hpp"

namespace waybill::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr std::string_view cxml_order = R"(<!DOCTYPE cXML SYSTEM "http://dtd.invalid/cXML.dtd">
<cXML payloadID="1@acme.example" timestamp="2026-03-02T09:15:00+00:00">
  <Header>
    <From><Credential domain="GLN"><Identity>5412345000013</Identity></Credential></From>
    <To><Credential domain="GLN"><Identity>4012345000016</Identity></Credential></To>
    <Sender><Credential domain="GLN"><Identity>5412345000013</Identity></Credential></Sender>
  </Header>
  <Request deploymentMode="test"><OrderRequest>
    <OrderRequestHeader orderID="PO7" orderDate="2026-03-02"><Total><Money currency="USD">19</Money></Total></OrderRequestHeader>
    <ItemOut quantity="2.50"><ItemID><SupplierPartID>NW-1001</SupplierPartID></ItemID></ItemOut>
  </OrderRequest></Request>
</cXML>)";

std::string invoice_between(std::string_view supplier, std::string_view customer) {
  const std::string endpoint = "<cbc:EndpointID schemeID=\"0088\">";
  return replaced(replaced(sample_invoice(), endpoint + "5412345000013</cbc:EndpointID>", supplier),
                  endpoint + "4012345000016</cbc:EndpointID>", customer);
}

std::string endpoint(const std::string& id) { return "<cbc:EndpointID>" + id + "</cbc:EndpointID>"; }

std::string identification(const std::string& id) {
  return "<cac:PartyIdentification><cbc:ID>" + id + "</cbc:ID></cac:PartyIdentification>";
}

TEST(XmlTranslation, TypeAndKeysAreFoundEvenInARejectedDocument) {
  for (const std::string& bytes : {sample_invoice(), sample_invoice().substr(0, 1000)}) {
    const XmlReading reading = read_xml(bytes);
    EXPECT_EQ(reading.type, "xml/ubl/Invoice");
    EXPECT_THAT(reading.keys, ElementsAre("invoice=INV-2026-0317", "order=NW-770142"));
  }
}

TEST(XmlTranslation, CxmlIsTypedByItsRequestAndCanBeTestTraffic) {
  const auto profile = acme("xml/cxml/OrderRequest");
  const XmlReading reading = read_xml(cxml_order, {.profile = &profile});
  EXPECT_TRUE(reading.accepted);
  EXPECT_TRUE(reading.test);
  EXPECT_THAT(reading.keys, ElementsAre("order=PO7"));
  EXPECT_FALSE(read_xml(replaced(std::string{cxml_order}, "\"test\"", "\"production\"")).test);
  EXPECT_FALSE(
      read_xml(replaced(std::string{cxml_order}, "5412345000013", "x"), {.profile = &profile}).accepted);
}

TEST(XmlTranslation, CoreOfACxmlOrderIsChecked) {
  const std::string order{cxml_order};
  EXPECT_THAT(read_xml(order).tree, HasSubstr(R"("ItemOut":[{"@quantity":2.5,)"));
  EXPECT_THAT(read_xml(replaced(order, "2.50", "two")).diagnostics, ElementsAre(HasSubstr("ItemOut")));
  EXPECT_THAT(read_xml(replaced(order, "orderDate=\"2026", "orderDate=\"soon")).diagnostics,
              ElementsAre(HasSubstr("@orderDate: ")));
  EXPECT_FALSE(read_xml(replaced(order, ">19<", ">abc<")).accepted);
  const XmlReading with_secret = read_xml(
      replaced(order, "</Credential></Sender>", "<SharedSecret>hush</SharedSecret></Credential></Sender>"));
  EXPECT_THAT(with_secret.tree, ::testing::AllOf(HasSubstr("Sender"), ::testing::Not(HasSubstr("hush"))));
  EXPECT_FALSE(read_xml(replaced(order, "orderID", "id")).accepted);
  EXPECT_FALSE(read_xml(replaced(order, "\"test\"", "\"Test\"")).accepted);
}

std::string response_to(std::string_view bytes, translator::Profile profile) {
  profile.xml_responses = true;
  MemorySource source{bytes};
  const auto translation = *translator::translate_xml(source, {.profile = &profile});
  *translator::read_to_end(*translation);
  const auto responses = *translation->acknowledge({}, system_clock().now());
  return responses.empty() ? "" : responses.front().bytes;
}

TEST(XmlResponse, CxmlStatusTellsTheKindOfFault) {
  const std::string order{cxml_order};
  const auto profile = acme("xml/cxml/OrderRequest");
  EXPECT_THAT(response_to(order, profile),
              HasSubstr(R"(<Status code="200" text="OK">payloadID 1@acme.example<)"));
  EXPECT_THAT(response_to(replaced(order, "2.50", "two"), profile), HasSubstr(R"(code="400")"));
  EXPECT_THAT(response_to(replaced(order, "5412345000013", "x"), profile), HasSubstr(R"(code="401")"));
  EXPECT_THAT(response_to(order.substr(0, order.size() - 3), profile), HasSubstr(R"(code="406")"));
  EXPECT_THAT(response_to(order, acme()), HasSubstr(R"(code="450")"));
  EXPECT_EQ(response_to(response_to(order, profile), profile), "");
}

TEST(XmlResponse, UblResponseKeepsEchoedTextAsTextAndIsNeverAnswered) {
  const std::string response =
      response_to(replaced(sample_invoice(), "2026-04-16", "&lt;/a&gt;&amp;"), acme());
  const XmlReading reading = read_xml(response);
  EXPECT_THAT(reading.tree, HasSubstr(R"("ResponseCode":[{"#text":"RE"}])"));
  EXPECT_THAT(reading.tree, HasSubstr("</a>&"));
  EXPECT_THAT(reading.tree,
              HasSubstr(R"("SenderParty":[{"EndpointID":[{"#text":"4012345000016","@schemeID":"0088"}])"));
  EXPECT_EQ(response_to(response, acme()), "");

  const auto official = shared_path("data/reference/ubl-2.1/maindoc/UBL-ApplicationResponse-2.1.xsd");
  if (!official) GTEST_SKIP() << "the official schemas are not beside the checkout";
  translator::Profile theirs = acme("xml/ubl/ApplicationResponse", *xml::Schema::load(*official));
  std::swap(theirs.sender, theirs.receiver);
  EXPECT_THAT(read_xml(response, {.profile = &theirs}).diagnostics, IsEmpty());
}

TEST(XmlTranslation, TypeWithNoSchemaIsAcceptedWithAWarningUnlessOnlyTheEnvelopeWasAskedFor) {
  EXPECT_THAT(read_xml("<Stock/>").diagnostics,
              ElementsAre(HasSubstr("warning: there is no schema for xml/other/Stock")));
  EXPECT_THAT(read_xml("<Stock/>", {.envelope_only = true}).diagnostics, IsEmpty());
  EXPECT_FALSE(read_xml("<a b='1' b='2'/>", {.envelope_only = true}).accepted);
}

TEST(XmlTranslation, SchemaPassIsSkippedOnlyWhenAsked) {
  const std::string bad_date = replaced(sample_invoice(), "2026-04-16", "soon");
  EXPECT_FALSE(read_xml(bad_date).accepted);
  EXPECT_TRUE(read_xml(bad_date, {.envelope_only = true}).accepted);
  EXPECT_TRUE(read_xml(bad_date, {.accepted_before = true}).accepted);
  EXPECT_EQ(read_xml(sample_invoice(), {.accepted_before = true}).tree, read_xml(sample_invoice()).tree);
}

TEST(XmlTranslation, PartnerMaySendOnlyItsListedTypes) {
  const auto profile = acme();
  EXPECT_TRUE(read_xml(sample_invoice(), {.profile = &profile}).accepted);
  EXPECT_THAT(
      read_xml(replaced(sample_invoice(), "Invoice-2\"", "Invoice-3\""), {.profile = &profile}).diagnostics,
      ElementsAre(HasSubstr("xml/other/Invoice is not among the types")));
}

TEST(XmlTranslation, PartnerSpeaksOnlyAsItselfAndOnlyToUs) {
  const std::string them = "5412345000013";
  const std::string us = "4012345000016";
  const struct {
    std::string supplier, customer, fault;
  } cases[] = {
      {identification(" " + them + "\n"), identification(us), ""},
      {endpoint(them), endpoint(us) + identification("customer 17"), ""},
      {endpoint("other"), endpoint(us),
       R"(EndpointID: "other" is not one of this partner's XML ids [sender-id])"},
      {endpoint(them) + identification("other"), endpoint(us),
       R"("other" is not one of this partner's XML ids [sender-id])"},
      {endpoint(them + "<!-- -->9"), endpoint(us), "[sender-id]"},
      {"", endpoint(us), R"("BE0123456749" is not one of this partner's XML ids [sender-id])"},
      {endpoint(them), endpoint("other"), R"("other" is not one of our XML ids [receiver-id])"},
      {endpoint(them), "", R"("Northwind" is not one of our XML ids [receiver-id])"},
  };
  const auto profile = acme();
  for (const auto& each : cases) {
    const XmlReading reading = read_xml(invoice_between(each.supplier, each.customer), {.profile = &profile});
    EXPECT_EQ(reading.accepted, each.fault.empty()) << each.supplier << each.customer;
    if (!each.fault.empty()) EXPECT_THAT(reading.diagnostics, ElementsAre(EndsWith(each.fault)));
  }
}

TEST(XmlTranslation, PartyWithNoIdCountsByItsTaxNumberOrNameAndWithNeitherIsRejected) {
  auto profile = acme();
  profile.sender.xml = {"BE0123456749"};
  profile.receiver.xml = {"Northwind"};
  const std::string invoice = invoice_between("", "");
  EXPECT_TRUE(read_xml(invoice, {.profile = &profile}).accepted);
  EXPECT_THAT(read_xml(replaced(invoice, ">Northwind<", "><"), {.profile = &profile}).diagnostics,
              ElementsAre(HasSubstr("/Invoice/AccountingCustomerParty: no id or name is given")));
}

TEST(XmlTranslation, ListedIdMayNameItsScheme) {
  auto profile = acme();
  profile.sender.xml = {"0088:5412345000013"};
  EXPECT_TRUE(read_xml(sample_invoice(), {.profile = &profile}).accepted);
  EXPECT_FALSE(read_xml(replaced(sample_invoice(), "0088", "0060"), {.profile = &profile}).accepted);
}

TEST(XmlTranslation, TypeNamesCanBeCheckedBeforeAnyDocumentComes) {
  for (const char* name : {"xml/ubl/Invoice", "xml/ubl/Waybill", "xml/cxml/OrderRequest", "xml/other/Mine"}) {
    EXPECT_TRUE(translator::is_xml_type(name)) << name;
    EXPECT_EQ(
        translator::has_built_in_xml_schema(name),
        name == std::string_view{"xml/ubl/Invoice"} || name == std::string_view{"xml/cxml/OrderRequest"});
  }
  for (const char* name : {"xml/ubl/invoice", "xml/Invoice", "xml/other/", ""}) {
    EXPECT_FALSE(translator::is_xml_type(name)) << name;
  }
}

}  // namespace
}  // namespace waybill::testing
