// PyTorch's current device and stream.
#include "analysis/models/torch/TensorStore.h"

using namespace clang;

namespace cudalint {
namespace {

constexpr auto kGuards = std::to_array<llvm::StringLiteral>(
    {"CUDAGuard", "OptionalCUDAGuard", "DeviceGuard", "OptionalDeviceGuard", "CUDAStreamGuard",
     "OptionalCUDAStreamGuard", "StreamGuard", "OptionalStreamGuard"});
/// A `CUDAStream` is a device, and then the stream's id, which holds its handle here.
constexpr int64_t kStreamOffset = 8;

bool isGuard(QualType type) {
  return libraryClassName(type) == "optional" ? isGuard(templateArgument(type, 0))
                                              : llvm::is_contained(kGuards, libraryClassName(type));
}

Term ordinalIn(TensorStore& store, const Call& call) {
  return call.arguments[0].type()->isIntegerType() ? call.integer(store.machine, 0)
                                                   : propertiesIn(store, call, 0).deviceIndex;
}

Value giveStream(Machine& machine, const Call& call, const Value& stream) {
  machine.refill(call.slot, nullptr, Fill::Unknown);
  machine.store(machine.advance(call.slot, kStreamOffset), machine.ast.VoidPtrTy, stream);
  return call.slot;
}

} // namespace

void TensorStore::switchDevice(Site site, const Value& holder, Term ordinal) {
  if (machine.isRecording())
    switches_.emplace_back(new (machine.program.arena)
                               DeviceSwitch{machine.occurrence(site), constantOf(ordinal)},
                           unsigned(constantOf(holder.term).value_or(0)));
}

const DeviceSwitch* TensorStore::deviceInForce() const {
  for (const auto& [device, holder] : llvm::reverse(switches_))
    if (holder == 0 || machine.state.memory.find(holder) != nullptr) return device;
  return nullptr;
}

Value TensorStore::currentStream(Site site) {
  if (stream_ == nullptr)
    stream_ = machine.program.targetsOf(machine.external({}, "the current stream", site))[0].buffer;
  // The handle tells which call it came from.
  return Value::pointer(terms.at(terms.constant(stream_->id), site.stmt), terms.constant(0));
}

std::optional<Value> modelTorchDevice(TensorStore& store, const Call& call) {
  Machine& machine = store.machine;
  const llvm::StringRef name = call.name;
  if (isGuard(call.selfType)) {
    if (!call.arguments.empty()) store.switchDevice(call.site, call.self, ordinalIn(store, call));
    return call.isConstruction() ? call.self : Value();
  }
  if (libraryClassName(call.selfType) == "CUDAStream" && call.site->getType()->isPointerType())
    return machine.load(machine.advance(call.self, kStreamOffset), machine.ast.VoidPtrTy);
  if (libraryClassName(call.selfType) == "CUDAStream" && name == "synchronize")
    machine.recordCall(
        *findApiFunction("cudaStreamSynchronize"),
        {machine.load(machine.advance(call.self, kStreamOffset), machine.ast.VoidPtrTy)},
        call.site);
  if (call.selfType.isNull() && (name == "synchronize" || name == "device_synchronize"))
    machine.recordCall(*findApiFunction("cudaDeviceSynchronize"), {}, call.site);
  if (!call.selfType.isNull()) return std::nullopt;
  if (name == "getCurrentCUDAStream") {
    if (machine.isRecording() && call.arguments[0].isDefault())
      machine.host->torch.streamFetches.push_back(
          {machine.occurrence(call.site), store.deviceInForce()});
    return giveStream(machine, call, store.currentStream(call.site));
  }
  if (name == "getDefaultCUDAStream")
    return giveStream(machine, call,
                      machine.pointerTo(machine.program.buffers[Program::kLegacyStream]));
  if (const QualType type = call.site->getType()->getPointeeType();
      name.ends_with("DeviceProperties") && libraryClassName(type) == "cudaDeviceProp") {
    const Value properties = machine.pointerTo(machine.allocate(
        Space::Host, machine.terms.constant(machine.sizeOf(type)), type, call.site, Fill::Data));
    describeDevice(machine, properties, type, call.site);
    return properties;
  }
  if (name == "warp_size") return machine.number(kWarpSize);
  if (name == "current_device") return Value::integer(machine.program.currentDevice);
  if (name == "device_of" && isTensor(call.arguments[0].type())) {
    machine.refill(call.slot, nullptr, Fill::Unknown);
    return call.slot;
  }
  if (!llvm::is_contained({"set_device", "SetDevice", "MaybeSetDevice", "ExchangeDevice",
                           "MaybeExchangeDevice", "setCurrentCUDAStream"},
                          name))
    return std::nullopt;
  store.switchDevice(call.site, {}, ordinalIn(store, call));
  return machine.zero(machine.scalarOf(call.site->getType()));
}

} // namespace cudalint
