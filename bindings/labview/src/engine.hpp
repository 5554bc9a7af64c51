// Finding the LabVIEW that has made the current call.
#pragma once

namespace clw::labview {

// Its function of this name. Null outside LabVIEW, and where it is not clear which of several engines is calling.
void* engine_export(const char* name);

}  // namespace clw::labview
