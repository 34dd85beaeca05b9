// Small sources in each format, which describe types of our own invention.
#pragma once

#include <gmock/gmock.h>

#include <map>

#include "standards/catalog.hpp"
#include "standards/import/import.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace waybill::standards::import {

using Files = std::map<std::string, std::string>;

/// The message PARCEL of the release D77A, with its segments and code lists: "msg", "seg" and "codes".
Files un_directory();
/// The transaction set 777 of 004010.
std::string sef_file();
/// The guide 005010X777A1 of the 777: "777.xml", "dataele.xml" and "codes.xml".
Files pyx12_maps();

std::string zipped(const Files& files);

/// Converts a folder that holds `files`.
Result<Conversion> convert_files(const Files& files, const Options& options = {});
/// The one definition that they give, once it has compiled; or else "error: " and the message.
std::string text_of(const Files& files, const Options& options = {});

/// A catalog of nothing but these definitions, which must outlive it.
Catalog catalog_of(const Conversion& conversion);

}  // namespace waybill::standards::import
