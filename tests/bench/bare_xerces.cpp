// A yardstick: bare Xerces-C validates each FILE against XSD, which is loaded once.  usage: XSD FILE...
#include <cstdio>
#include <memory>
#include <xercesc/sax2/DefaultHandler.hpp>
#include <xercesc/sax2/SAX2XMLReader.hpp>
#include <xercesc/sax2/XMLReaderFactory.hpp>

int main(int argc, char** argv) try {
  using xercesc::XMLUni;
  xercesc::XMLPlatformUtils::Initialize();
  xercesc::DefaultHandler handler;
  const std::unique_ptr<xercesc::SAX2XMLReader> reader{xercesc::XMLReaderFactory::createXMLReader()};
  reader->setErrorHandler(&handler);
  reader->setFeature(XMLUni::fgSAX2CoreValidation, true);
  reader->setFeature(XMLUni::fgXercesHandleMultipleImports, true);
  reader->setFeature(XMLUni::fgXercesUseCachedGrammarInParse, true);
  if (argc < 3 || reader->loadGrammar(argv[1], xercesc::Grammar::SchemaGrammarType, true) == nullptr)
    return 2;
  for (int at = 2; at < argc; ++at) {
    reader->parse(argv[at]);
    if (reader->getErrorCount() != 0) return 1;
  }
  return 0;
} catch (...) {
  std::fputs("Xerces-C could not read the input\n", stderr);
  return 1;
}
