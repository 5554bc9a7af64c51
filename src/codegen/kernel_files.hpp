// The files of cl/, and assembling a kernel's source from them.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace clw {

// The embedded file, or the one in CLWIRE_KERNEL_DIR where that is set. `name` is relative to cl/.
std::optional<std::string> kernel_file(const std::string& name);

using GeneratedFiles = std::map<std::string, std::string>;
// The file `name` with every #include line replaced by its file, generated or from cl/. Drivers never see an #include:
// Wine has no separate compilation, and the files need not exist on the user's disk.
std::string assemble(const std::string& name, const GeneratedFiles& generated);
// Changes with any of them.
std::string digest_of_kernel_files();

}  // namespace clw
