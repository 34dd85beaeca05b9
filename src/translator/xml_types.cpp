#include "translator/xml_types.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "syntax/xml/nodes.hpp"

namespace waybill::translator {
namespace {

constexpr std::size_t name_max_bytes = 80;

constexpr std::string_view document = "document";
constexpr std::string_view sender = "SenderParty";
constexpr std::string_view receiver = "ReceiverParty";
constexpr std::string_view supplier = "AccountingSupplierParty";
constexpr std::string_view customer = "AccountingCustomerParty";
constexpr std::string_view seller = "SellerSupplierParty";
constexpr std::string_view buyer = "BuyerCustomerParty";

// UBL 2.0 to 2.4.
constexpr XmlType ubl_types[] = {
    {"ApplicationResponse", document, sender, receiver},
    {"AttachedDocument", document, sender, receiver},
    {"AwardedNotification", document, sender, receiver},
    {"BillOfLading"},
    {"BusinessCard", document, sender, receiver},
    {"BusinessInformation", document, sender, receiver},
    {"CallForTenders", document, "ContractingParty", receiver},
    {"Catalogue", document, "ProviderParty", receiver},
    {"CatalogueDeletion", document, "ProviderParty", receiver},
    {"CatalogueItemSpecificationUpdate", document, "ProviderParty", receiver},
    {"CataloguePricingUpdate", document, "ProviderParty", receiver},
    {"CatalogueRequest", document, receiver, "ProviderParty"},
    {"CertificateOfOrigin"},
    {"CommonTransportationReport", document, sender, receiver},
    {"ContractAwardNotice", document, "ContractingParty", receiver},
    {"ContractNotice", document, "ContractingParty", receiver},
    {"CreditNote", "credit-note", supplier, customer},
    {"DebitNote", "debit-note", customer, supplier},
    {"DespatchAdvice", "shipment", "DespatchSupplierParty", "DeliveryCustomerParty"},
    {"DigitalAgreement"},
    {"DigitalCapability", document, sender, receiver},
    {"DocumentStatus", document, sender, receiver},
    {"DocumentStatusRequest", document, sender, receiver},
    {"Enquiry", document, "RequestorParty", "ResponderParty"},
    {"EnquiryResponse", document, "ResponderParty", "RequestorParty"},
    {"ExceptionCriteria", document, sender, receiver},
    {"ExceptionNotification", document, sender, receiver},
    {"ExportCustomsDeclaration"},
    {"ExpressionOfInterestRequest", document, "EconomicOperatorParty", "ContractingParty"},
    {"ExpressionOfInterestResponse", document, "ContractingParty", "EconomicOperatorParty"},
    {"Forecast", document, sender, receiver},
    {"ForecastRevision", document, sender, receiver},
    {"ForwardingInstructions"},
    {"FreightInvoice", "invoice", supplier, customer},
    {"FulfilmentCancellation"},
    {"GoodsCertificate"},
    {"GoodsItemItinerary", document, sender, receiver},
    {"GoodsItemPassport"},
    {"GuaranteeCertificate"},
    {"ImportCustomsDeclaration"},
    {"InstructionForReturns", document, seller, "RetailerCustomerParty"},
    {"InventoryReport", document, "InventoryReportingParty", seller},
    {"Invoice", "invoice", supplier, customer, {}, "xml/ubl/invoice.xsd"},
    {"ItemInformationRequest", document, sender, receiver},
    {"Manifest"},
    {"Order", "order", buyer, seller},
    {"OrderCancellation", "order-cancellation", buyer, seller},
    {"OrderChange", "order-change", buyer, seller},
    {"OrderResponse", "order-response", seller, buyer},
    {"OrderResponseSimple", "order-response", seller, buyer},
    {"PackingList"},
    {"PriorInformationNotice", document, "ContractingParty", receiver},
    {"ProductActivity", document, sender, receiver},
    {"ProofOfReexportation"},
    {"ProofOfReexportationReminder"},
    {"ProofOfReexportationRequest"},
    {"PurchaseReceipt", document, supplier, customer},
    {"QualificationApplicationRequest", document, "ContractingParty", "EconomicOperatorParty"},
    {"QualificationApplicationResponse", document, "EconomicOperatorParty", "ContractingParty"},
    {"Quotation", "quotation", seller, buyer},
    {"ReceiptAdvice", "receipt", "DeliveryCustomerParty", "DespatchSupplierParty"},
    {"Reminder", "reminder", supplier, customer},
    {"RemittanceAdvice", "remittance", customer, supplier},
    {"RequestForQuotation", document, buyer, seller},
    {"RetailEvent", document, sender, receiver},
    {"SelfBilledCreditNote", "credit-note", customer, supplier},
    {"SelfBilledInvoice", "invoice", customer, supplier},
    {"Statement", "statement", supplier, customer},
    {"StockAvailabilityReport", document, "InventoryReportingParty", "RetailerCustomerParty"},
    {"Tender", document, "TendererParty", "ContractingParty"},
    {"TenderContract", document, "ContractingParty", "EconomicOperatorParty"},
    {"TenderReceipt", document, sender, receiver},
    {"TenderStatus", document, "ContractingParty", "EconomicOperatorParty"},
    {"TenderStatusRequest", document, "EconomicOperatorParty", "ContractingParty"},
    {"TenderWithdrawal", document, "TendererParty", "ContractingParty"},
    {"TendererQualification"},
    {"TendererQualificationResponse", document, sender, receiver},
    {"TradeItemLocationProfile", document, sender, receiver},
    {"TransitCustomsDeclaration"},
    {"TransportExecutionPlan", document, sender, receiver},
    {"TransportExecutionPlanRequest", document, sender, receiver},
    {"TransportProgressStatus", document, sender, receiver},
    {"TransportProgressStatusRequest", document, sender, receiver},
    {"TransportServiceDescription", document, sender, receiver},
    {"TransportServiceDescriptionRequest", document, sender, receiver},
    {"TransportationStatus", document, sender, receiver},
    {"TransportationStatusRequest", document, sender, receiver},
    {"UnawardedNotification", document, sender, receiver},
    {"UnsubscribeFromProcedureRequest", document, "EconomicOperatorParty", "ContractingParty"},
    {"UnsubscribeFromProcedureResponse", document, "ContractingParty", "EconomicOperatorParty"},
    {"UtilityStatement", document, sender, receiver},
    {"Waybill"},
    {"WeightStatement", document, sender, receiver},
};

// Some of UBL's roles are a party, and others hold one.
constexpr XmlIdPlace ubl_ids[] = {
    {1, "EndpointID"},
    {1, "Party/EndpointID"},
    {1, "PartyIdentification/ID"},
    {1, "Party/PartyIdentification/ID"},
    {2, "PartyLegalEntity/CompanyID"},
    {2, "Party/PartyLegalEntity/CompanyID"},
    {2, "PartyTaxScheme/CompanyID"},
    {2, "Party/PartyTaxScheme/CompanyID"},
    {3, "PartyLegalEntity/RegistrationName"},
    {3, "Party/PartyLegalEntity/RegistrationName"},
    {3, "PartyName/Name"},
    {3, "Party/PartyName/Name"},
};

constexpr std::string_view from = "Header/From";
constexpr std::string_view to = "Header/To";

constexpr XmlType cxml_types[] = {
    {"CatalogUploadRequest", document, from, to},
    {"ConfirmationRequest", "order-response", from, to, "*/*/ConfirmationHeader/@confirmID"},
    {"InvoiceDetailRequest", "invoice", from, to, "*/*/InvoiceDetailRequestHeader/@invoiceID"},
    {"OrderRequest", "order", from, to, "*/*/OrderRequestHeader/@orderID", "xml/cxml/order-request.xsd"},
    {"PaymentRemittanceRequest", document, from, to},
    {"ProductActivityMessage", document, from, to, "*/*/ProductActivityHeader/@messageID"},
    {"ProfileRequest", document, from, to},
    {"PunchOutOrderMessage", document, from, to},
    {"PunchOutSetupRequest", document, from, to},
    {"QuoteMessage", "quotation", from, to, "*/*/QuoteMessageHeader/@quoteID"},
    {"QuoteRequest", document, from, to},
    {"ReceiptRequest", document, from, to},
    {"Response"},
    {"ShipNoticeRequest", "shipment", from, to, "*/*/ShipNoticeHeader/@shipmentID"},
    {"StatusUpdateRequest", document, from, to},
};

constexpr XmlIdPlace cxml_ids[] = {{1, "Credential/Identity"}};

constexpr XmlFamily ubl{.prefix = "xml/ubl/",
                        .types = ubl_types,
                        .number = "ID",
                        .order_reference = "OrderReference/ID",
                        .ids = ubl_ids};
constexpr XmlFamily cxml{.prefix = "xml/cxml/",
                         .types = cxml_types,
                         .number = "@payloadID",
                         .order_reference = "*/*/**/OrderReference/@orderID",
                         .mode = "*/@deploymentMode",
                         .secrets = "Header/**/SharedSecret",
                         .ids = cxml_ids};
constexpr XmlFamily other{.prefix = "xml/other/"};
constexpr XmlType unlisted;

const XmlType* find_in(const XmlFamily& family, std::string_view root) {
  const auto found = std::ranges::find(family.types, root, &XmlType::root);
  return found != family.types.end() ? &*found : nullptr;
}

XmlClassification classify_as(const XmlFamily& family, std::string_view root) {
  const XmlType* const type = find_in(family, root);
  return {fmt::format("{}{}", family.prefix, xml::cut_short(root, name_max_bytes)), &family,
          type != nullptr ? type : &unlisted};
}

std::string_view cxml_body(pugi::xml_node root) {
  for (const std::string_view path : {"Request/*", "Message/*", "Response"}) {
    for (const pugi::xml_node body : xml::select(root, path)) {
      if (const auto name = xml::local_name(body.name()); name != "Status") return name;
    }
  }
  return "cXML";
}

}  // namespace

XmlClassification classify(pugi::xml_node root) {
  const std::string_view name = xml::local_name(root.name());
  const std::string_view name_space = xml::namespace_of(root, root.name());
  if (name_space == fmt::format("urn:oasis:names:specification:ubl:schema:xsd:{}-2", name)) {
    return classify_as(ubl, name);
  }
  if (name == "cXML" && name_space.empty()) return classify_as(cxml, cxml_body(root));
  return classify_as(other, name);
}

const XmlType* find_xml_type(std::string_view name) {
  for (const XmlFamily* const family : {&ubl, &cxml}) {
    if (name.starts_with(family->prefix)) return find_in(*family, name.substr(family->prefix.size()));
  }
  return name.starts_with(other.prefix) && name.size() > other.prefix.size() ? &unlisted : nullptr;
}

}  // namespace waybill::translator
