// Turns other people's descriptions of EDI types into definitions, and installs them in a home.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/result.hpp"

namespace waybill::standards::import {

struct Definition {
  std::string name;    // "edifact/D96A/PRICAT"
  std::string text;    // It declares all that it uses, so it changes no other type of its release.
  std::string origin;  // The file and line that it came from.
};

struct Conversion {
  std::vector<Definition> definitions;  // By name. Two sources may give the same one.
  std::vector<std::string> notes;       // Sentences about what was left out.
};

/// Each entry is a name, or several with commas between them.
struct Options {
  std::vector<std::string> codes;    // The elements whose code lists are to be enforced, or "all".
  std::vector<std::string> without;  // The ids of types to leave out.
};

/// Each source is a file, a folder or a zip archive that holds a UN/EDIFACT directory, SEF or pyx12's maps.
/// A mistake in a source is an error that names file and line.
Result<Conversion> convert(const std::vector<std::string>& sources, const Options& options = {});

/// The names of the types, by what became of them.
struct Installation {
  std::vector<std::string> written;
  std::vector<std::string> replaced;
  std::vector<std::string> unchanged;  // The folder has the same text already.
  std::vector<std::string> built_in;   // Left out, because partners and maps rely on the built-in ones.
  std::vector<std::string> notes;
};

enum class Existing { keep, replace };

/// Writes the definitions under a home's `standards` folder, if all of them compile. An error changes
/// nothing. With Existing::keep, a file of the same name and another text is an ErrorKind::conflict.
Result<Installation> install(const Conversion& conversion, const std::filesystem::path& folder,
                             Existing existing);

}  // namespace waybill::standards::import
