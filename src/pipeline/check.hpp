// The first reading of a payload, which settles its verdict.
#pragma once

#include <vector>

#include "pipeline/run.hpp"
#include "repository/document.hpp"
#include "translator/verdict.hpp"

namespace waybill::pipeline {

/// Puts in the run's unit the verdict, the control numbers that it uses up, and the acknowledgements that
/// tell it. Updates `payload` to match, and gives the transactions that are rejected.
Result<std::vector<translator::OrdinalRange>> check(Run& run, const config::Partner& partner,
                                                    repository::Document& payload, ByteSource& bytes);

/// As a Document keeps them.
[[nodiscard]] std::string encode_diagnostics(const std::vector<document::Diagnostic>& diagnostics);

}  // namespace waybill::pipeline
