#include "runner/exceptions.h"

#include <cstdlib>
#include <cxxabi.h>
#include <exception>
#include <string>

namespace
{

void (*exception_report)(const char *);

std::string describe_exception(const std::type_info &type)
{
    char *name = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
    std::string reason = std::string("threw ") + (name != nullptr ? name : type.name());

    std::free(name);
    try {
        throw;
    } catch (const std::exception &exception) {
        return reason + " (" + exception.what() + ")";
    } catch (...) {
        return reason;
    }
}

void report_exception()
{
    const std::type_info *type = abi::__cxa_current_exception_type();

    if (type != nullptr)
        exception_report(describe_exception(*type).c_str());
    std::abort();
}

} // namespace

void boardbench_report_exceptions(void (*report)(const char *reason))
{
    exception_report = report;
    std::set_terminate(report_exception);
}
