#pragma once

#include <memory>

#include "pipeline/context.hpp"
#include "pipeline/stage.hpp"

namespace waybill::pipeline {

/// The stages that run by themselves, until this is dropped. Work that is cut short then, or by a crash,
/// goes on from its last commit at the next start.
class Pipeline {
 public:
  /// Also runs held documents again, since their maps or settings may have been mended.
  static Result<std::unique_ptr<Pipeline>> start(const Context& context);
  explicit Pipeline(const Context& context);

 private:
  Context context_;
  Stage sealer_;
  Stage sweeper_;
  Stage translator_;
};

}  // namespace waybill::pipeline
