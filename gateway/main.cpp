#include <csignal>

#include "commands/command_line.hpp"

int main(int argc, char** argv) {
  // A write past a file size limit is then an error that we report, not a sudden end.
  std::signal(SIGXFSZ, SIG_IGN);
  return waybill::commands::run_command_line(argc, argv);
}
