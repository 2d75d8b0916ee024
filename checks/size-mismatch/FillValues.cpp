#include "checks/size-mismatch/FillValues.h"

#include "analysis/queries/SizeUnits.h"
#include "analysis/queries/Timeline.h"

namespace cudalint {

void checkFillValue(Inquiry& context, Faults& faults, const ApiCall& call) {
  const Program& program = context.program;
  const ApiFunction& api = *call.function;
  auto report = [&](const std::string& message, Claim claim) {
    Finding finding = findingAt(program, call, api.name.str() + message, {});
    finding.claim = std::move(claim);
    faults.add(call.site, std::move(finding)).ends = {
        {Symptom::Unwritten, bufferOf(program, call.transfer.target.start)}};
  };
  const int argument = api.layout == ApiFunction::Rows ? 2 : 1;
  const Site site = SourceMap::operand(call.site, argument);
  Term written = integerAt(call, argument);
  if (written != nullptr && api.layout == ApiFunction::Flat && isFalse(call.transfer.width) &&
      unitOf(program, written, 1).sizeOf != nullptr)
    return report(" sets nothing, since its size is 0: the value comes before the size", {});

  // A real that no int can hold has no known byte.
  const std::optional<Wide> value = constantOf(written);
  const Wide byte = value.value_or(0) & 0xff;
  const bool isPattern =
      !value || Range{-128, 255}.contains(*value) || kUnsigned.wrap(*value) == byte * 0x01010101;
  const bool isLost = SourceMap::isFloating(site)
                          ? context.source.isNonZeroReal(site) ||
                                (value && (*value != 0 || hasNode(written, isQuotient)))
                          : !isPattern;
  if (!isLost) return;
  report(" sets bytes, so no element becomes " + quoted(context.source.text(site)) +
             (value ? ": every byte becomes " + toString(byte) : ""),
         api.layout == ApiFunction::Volume
             ? Claim{}
             : claimAbout(
                   program, Claim::FillValue, call.site,
                   {{&Claim::pointer, SourceMap::operand(call.site, 0)}, {&Claim::operand, site}}));
}

} // namespace cudalint
