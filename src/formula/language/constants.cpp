#include <cmath>

#include "core/attachments.hpp"
#include "fft/host_math.hpp"
#include "formula/language/script.hpp"
#include "formula/spectrum.hpp"

namespace clw::formula {
namespace {

struct Constants {
    std::map<std::string, Term> terms{
        {"pi", real(pi)}, {"e", real(std::exp(1.0))}, {"inf", real(INFINITY)}, {"nan", real(NAN)}, {"None", {}},
        {"newaxis", {}},  {"True", truth_term(1)},    {"False", truth_term(0)}};

    Constants() {
        for (const char* name : {"pi", "e", "inf", "nan", "newaxis"}) terms[std::string("np.") + name] = terms[name];
        for (const char* name : {"bool", "int", "float", "complex"}) terms[name] = text_term(Term::Kind::setting, name);
        terms["np.bool"] = terms["np.bool_"] = terms["bool"];
        for (const TypeInfo& row : all_types()) {
            const std::string name = name_of(row.type);
            if (type_named(name)) terms[name] = terms["np." + name] = text_term(Term::Kind::setting, name);
        }
        for (const NamedCodes& settings : {window_names(), scale_names()}) {
            for (const auto& [name, code] : settings) terms[name] = text_term(Term::Kind::setting, name);
        }
    }
};

}  // namespace

const std::map<std::string, Term>& constants() { return immortal<Constants>().terms; }

}  // namespace clw::formula
