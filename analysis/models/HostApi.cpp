// CUDA's host API. Calls are taken to succeed, so that the evaluator follows what the program is
// meant to do. What happens to their statuses is found in syntax/Statuses.cpp.
#include "analysis/models/Models.h"
#include "analysis/source/Declarations.h"

using namespace clang;

namespace cudalint {
namespace {

struct Property {
  llvm::StringLiteral field;
  llvm::StringLiteral attribute;
  Meaning meaning;
  unsigned constant; ///< Or, with a meaning, the least value, which some GPUs double.
  int64_t index = 0; ///< Within a field that is an array.
};

constexpr auto kProperties = std::to_array<Property>({
    {"totalGlobalMem", "", Meaning::MemorySize, 0},
    {"multiProcessorCount", "cudaDevAttrMultiProcessorCount", Meaning::Multiprocessors, 0},
    {"warpSize", "cudaDevAttrWarpSize", Meaning::None, kWarpSize},
    {"maxThreadsPerBlock", "cudaDevAttrMaxThreadsPerBlock", Meaning::None, kMaxThreadsPerBlock},
    {"maxThreadsPerMultiProcessor", "cudaDevAttrMaxThreadsPerMultiProcessor",
     Meaning::Multiprocessors, kMaxThreadsPerBlock},
    {"maxThreadsDim", "cudaDevAttrMaxBlockDimX", Meaning::None, kMaxBlock[0], 0},
    {"maxGridSize", "cudaDevAttrMaxGridDimX", Meaning::None, kMaxGrid[0], 0},
    {"maxGridSize", "cudaDevAttrMaxGridDimY", Meaning::None, kMaxGrid[1], 1},
});

/// cudaMallocPitch rounds rows up to this on current GPUs, but promises only a minimum.
constexpr Wide kUsualPitchUnit = 512;

Value reported(Machine& machine, Meaning meaning, Site site) {
  const bool isMemory = meaning == Meaning::MemorySize;
  return Value::integer(
      machine.terms.fresh({.kind = Input,
                           .meaning = meaning,
                           .type = isMemory ? kSize : kInt,
                           .name = isMemory ? "the device's memory" : "the multiprocessor count",
                           .site = site,
                           .range = Range{1, isMemory ? Wide(1) << 42 : 1024}}));
}

Value valueOf(Machine& machine, const Property& property, Site site) {
  if (property.meaning != Meaning::None && property.constant != 0)
    return Value::integer(
        machine.terms.fresh({.kind = Input,
                             .meaning = property.meaning,
                             .name = property.field.str(),
                             .site = site,
                             .range = Range{property.constant, 2 * Wide(property.constant)}}));
  return property.meaning == Meaning::None ? machine.number(property.constant)
                                           : reported(machine, property.meaning, site);
}

void getAttribute(Machine& machine, const Call& call) {
  const auto* named = dyn_cast<DeclRefExpr>(call.arguments[1].expression->IgnoreParenImpCasts());
  const auto* row = named == nullptr ? kProperties.end()
                                     : std::ranges::find(kProperties, nameOf(*named->getDecl()),
                                                         &Property::attribute);
  call.storeAt(machine, 0,
               row != kProperties.end()
                   ? valueOf(machine, *row, call.site)
                   : machine.unknown(machine.scalarOf(machine.ast.IntTy), Data));
}

Term pitchFor(Terms& terms, Term width) {
  return terms.mul(
      terms.div(terms.add(width, kUsualPitchUnit - 1), terms.constant(kUsualPitchUnit)),
      kUsualPitchUnit);
}

/// A cudaExtent is a width, a height and a depth, and a cudaPitchedPtr is a pointer, a pitch, a
/// width and a height.
const Buffer& allocateVolume(Machine& machine, const Call& call, const ApiFunction& api) {
  const QualType word = machine.ast.getSizeType();
  auto field = [&](const Value& record, int64_t index) {
    return machine.advance(record, index * machine.sizeOf(word));
  };
  auto extent = [&](int64_t axis) {
    return machine.asInteger(machine.load(field(call.arguments[1].value, axis), word));
  };
  Term pitch = pitchFor(machine.terms, extent(0));
  Buffer& buffer =
      machine.allocate(api.space, machine.terms.mul(machine.terms.mul(pitch, extent(1)), extent(2)),
                       {}, call.site, Fill::Data);
  buffer.allocator = &api;
  buffer.name =
      llvm::StringRef(machine.program.source.text(call.arguments[0].expression)).ltrim('&');
  const Value target = call.scalar(machine, 0);
  machine.store(target, machine.ast.VoidPtrTy, machine.pointerTo(buffer));
  for (const auto& [index, value] : llvm::enumerate(std::array{pitch, extent(0), extent(1)}))
    machine.store(field(target, int64_t(index) + 1), word, Value::integer(value));
  return buffer;
}

/// The one buffer that a pointer in `holder` refers to, or null.
const Buffer* heldAt(Machine& machine, const Buffer* holder, const Value& address) {
  const Contents* contents = holder != nullptr ? machine.state.memory.find(holder->id) : nullptr;
  const std::optional<Wide> offset = constantOf(address.second);
  const Cell* cell =
      contents != nullptr && offset ? contents->find(int64_t(*offset), sizeof(void*)) : nullptr;
  if (cell == nullptr) return nullptr;
  const auto held = machine.program.targetsOf(cell->value);
  return held.size() == 1 ? held[0].buffer : nullptr;
}

/// A field of the struct that an argument is or points to.
Value fieldOf(Machine& machine, const Call::Argument& argument,
              llvm::ArrayRef<llvm::StringRef> path) {
  QualType type =
      argument.type()->isPointerType() ? argument.type()->getPointeeType() : argument.type();
  Value address = argument.value;
  for (const llvm::StringRef name : path) {
    const RecordDecl* record = type->getAsRecordDecl();
    if (record == nullptr) return {};
    const auto field = llvm::find_if(record->fields(),
                                     [&](const FieldDecl* one) { return one->getName() == name; });
    if (field == record->field_end()) return {};
    address = machine.advance(address, int64_t(machine.astOf(*field).getFieldOffset(*field) / 8));
    type = field->getType();
  }
  return machine.load(address, type);
}

/// A pool may hold host or managed memory. Its handle has a zero if it is known not to.
Space spaceOfPool(Machine& machine, const Value& pool) {
  const auto targets = machine.program.targetsOf(pool);
  return targets.size() == 1 && targets[0].buffer != nullptr &&
                 targets[0].buffer->space == Space::Handle &&
                 isFalse(machine.load(pool, machine.ast.IntTy).term)
             ? Space::Device
             : Space::External;
}

/// What the structs that a handle is made from say of it.
void describeHandle(Machine& machine, const Call& call, ApiCall& fact) {
  constexpr Wide kOnDevice = 1;
  constexpr Wide kPinned = 1;
  constexpr Wide kPitchedResource = 3;
  constexpr Wide kTexturePitchUnit = 32;
  auto field = [&](llvm::ArrayRef<llvm::StringRef> path) {
    return machine.asInteger(fieldOf(machine, call.arguments[1], path));
  };
  if (call.name == "cudaMemPoolCreate" && constantOf(field({"location", "type"})) == kOnDevice &&
      constantOf(field({"allocType"})) == kPinned)
    machine.store(machine.pointerTo(*fact.allocated), machine.ast.IntTy, machine.number(0));
  if (!call.name.ends_with("Object")) return;
  if (constantOf(field({"resType"})) == kPitchedResource)
    fact.requirements.push_back({Requirement::MultipleOf, 1,
                                 field({"res", "pitch2D", "pitchInBytes"}),
                                 machine.terms.constant(kTexturePitchUnit), "pitchInBytes"});
  // Kernels get at the resource through the object.
  machine.handOver(call.arguments[1].value, nullptr, false, false);
  for (const Buffer* resource : machine.reachableFrom(call.arguments[1].value))
    if (!resource->isVariable) machine.refill(machine.pointerTo(*resource), nullptr, Fill::Unknown);
}

void getOccupancy(Machine& machine, const Call& call, const ApiFunction& api) {
  const Wide limit = constantOf(call.integer(machine, api.size)).value_or(-1);
  if (limit < 0) return void(modelOutOfSight(machine, call));
  const Wide most = limit == 0 ? kMaxThreadsPerBlock : limit;
  call.storeAt(machine, api.target,
               Value::integer(machine.terms.fresh(
                   {.kind = Input,
                    .meaning = Meaning::Multiprocessors,
                    .name = "the block size for full occupancy",
                    .site = call.site,
                    .range = Range{std::min<Wide>(most, kMaxThreadsPerBlock / 4), most}})));
  call.storeAt(machine, api.target - 1, reported(machine, Meaning::Multiprocessors, call.site));
}

const Buffer& allocate(Machine& machine, const Call& call, const ApiFunction& api) {
  if (api.role == ApiFunction::AllocatesVolume) return allocateVolume(machine, call, api);
  Term size = api.size >= 0 ? call.integer(machine, api.size) : nullptr;
  Term pitch = nullptr;
  if (api.role == ApiFunction::AllocatesPitch) {
    pitch = pitchFor(machine.terms, call.integer(machine, 2));
    call.storeAt(machine, 1, Value::integer(pitch));
    size = machine.terms.mul(pitch, call.integer(machine, 3));
  }
  const Expr* target = call.arguments[api.target].expression->IgnoreParenCasts();
  QualType element = target->getType()->getPointeeType();
  if (!element.isNull()) element = element->getPointeeType();
  const bool isFromPool = api.role == ApiFunction::Allocates && api.source >= 0;
  Buffer& buffer = machine.allocate(
      isFromPool ? spaceOfPool(machine, call.scalar(machine, api.source)) : api.space, size,
      element, call.site, Fill::Data);
  buffer.device = machine.device();
  if (const auto* address = dyn_cast<UnaryOperator>(target);
      address && address->getOpcode() == UO_AddrOf)
    buffer.name = machine.program.source.text(address->getSubExpr());
  buffer.allocator = &api;
  buffer.pitch = pitch;
  if (pitch != nullptr) buffer.rowBytes = call.integer(machine, 2);
  if (const auto holders = machine.program.targetsOf(call.scalar(machine, api.target));
      holders.size() == 1)
    buffer.storedIn = holders[0].buffer;
  buffer.displaced = heldAt(machine, buffer.storedIn, call.scalar(machine, api.target));
  call.storeAt(machine, api.target, machine.pointerTo(buffer));
  return buffer;
}

/// Each merge of two paths reads all of memory, so a released buffer that held nothing leaves it.
void forget(Machine& machine, const Value& pointer) {
  const auto id =
      unsigned(pointer.kind == Value::Pointer ? constantOf(pointer.term).value_or(0) : 0);
  if (const Contents* contents = machine.state.memory.find(id);
      contents != nullptr && contents->cells.empty() && !machine.program.buffers[id].isVariable)
    machine.state.memory.erase(id);
}

Transfer move(Machine& machine, const Call& call, const ApiFunction& api) {
  const Transfer transfer = transferOf(machine, call, api);
  if (transfer.target.start.kind == Value::None) return transfer;
  Term bytes = api.layout == ApiFunction::Flat ? transfer.width : nullptr;
  if (transfer.source.start.kind == Value::None)
    machine.refill(transfer.target.start, bytes, Fill::Data);
  else
    machine.copyBytes(transfer.target.start, transfer.source.start, bytes);
  return transfer;
}

void perform(Machine& machine, const Call& call, ApiCall& fact) {
  const ApiFunction& api = *fact.function;
  switch (api.role) {
  case ApiFunction::Allocates:
  case ApiFunction::AllocatesPitch:
  case ApiFunction::AllocatesVolume:
  case ApiFunction::EndsCapture:
  case ApiFunction::Instantiates:
    fact.allocated = &allocate(machine, call, api);
    if (api.space == Space::Handle) describeHandle(machine, call, fact);
    if (api.space == Space::Managed && size_t(api.flags) < call.arguments.size())
      fact.requirements.push_back({Requirement::Attachment, unsigned(api.flags),
                                   call.integer(machine, api.flags), machine.terms.constant(1)});
    return;
  case ApiFunction::SetsDevice:
    return machine.store(machine.currentDevice, machine.ast.IntTy, call.scalar(machine, 0));
  case ApiFunction::GetsFunction:
    return call.storeAt(machine, api.target, call.scalar(machine, api.source));
  case ApiFunction::GetsOccupancy: return getOccupancy(machine, call, api);
  case ApiFunction::Resets: machine.host->resetsDevice = true; return;
  case ApiFunction::Releases: return forget(machine, call.scalar(machine, api.target));
  case ApiFunction::SetsAttribute:
  case ApiFunction::Synchronizes:
  case ApiFunction::RecordsEvent:
  case ApiFunction::WaitsForEvent: return;
  case ApiFunction::Copies:
  case ApiFunction::Fills: fact.transfer = move(machine, call, api); return;
  case ApiFunction::CountsDevices:
    return call.storeAt(machine, api.target, Value::integer(machine.program.deviceCount));
  case ApiFunction::GetsDevice:
    return call.storeAt(machine, api.target, Value::integer(machine.device()));
  case ApiFunction::GetsProperties:
    return describeDevice(machine, call.scalar(machine, 0),
                          call.arguments[0].type()->getPointeeType(), call.site);
  case ApiFunction::GetsAttribute: return getAttribute(machine, call);
  case ApiFunction::GetsMemorySize:
    for (size_t i = 0; i < call.arguments.size(); ++i)
      if (call.arguments[i].type()->isPointerType())
        call.storeAt(machine, i, reported(machine, Meaning::MemorySize, call.site));
    return;
  default: modelOutOfSight(machine, call);
  }
}

} // namespace

void describeDevice(Machine& machine, const Value& target, QualType type, Site site) {
  machine.refill(target, machine.terms.constant(machine.sizeOf(type)), Fill::Data);
  const RecordDecl* record = type->getAsRecordDecl();
  if (record == nullptr || machine.sizeOf(type) == 0) return;
  for (const FieldDecl* field : record->fields())
    for (const Property& row : kProperties) {
      if (row.field != field->getName()) continue;
      const QualType number = machine.astOf(field).getBaseElementType(field->getType());
      machine.store(
          machine.advance(target, int64_t(machine.astOf(field).getFieldOffset(field) / 8) +
                                      (row.index * machine.sizeOf(number))),
          number, valueOf(machine, row, site));
    }
}

static void performUnlisted(Machine& machine, const Call& call, const StatusType& status) {
  // A library has to wait for what it gives back to the host.
  auto takesResult = [&](const Call::Argument& argument) {
    const QualType target = argument.type()->getPointeeType();
    return !target.isNull() && !target.isConstQualified() &&
           !(target->isRecordType() && target->isIncompleteType()) &&
           llvm::any_of(machine.program.targetsOf(argument.value), [](const Program::Target& one) {
             return one.buffer == nullptr || one.buffer->space != Space::Device;
           });
  };
  const bool isCudas = status.isRuntime() || status.prefix == "cu";
  machine.recordOtherCall(call.site, mayWait(call.name) ||
                                         (!isCudas && llvm::any_of(call.arguments, takesResult)));
  if (machine.kernel == nullptr && (call.name.contains("Ctx") || call.name.contains("SetDevice")))
    machine.refill(machine.currentDevice, nullptr, Fill::Unknown);
  if (machine.kernel == nullptr && machine.isRecording()) {
    machine.host->editsGraphs |=
        call.name.contains("Graph") && (call.name.contains("Node") || call.name.contains("Update"));
    machine.host->resetsDevice |= call.name.contains("Reset") || call.name.contains("CtxDestroy");
  }
  modelOutOfSight(machine, call);
}

/// A cudaMemLocation stands for its ordinal, if it names a device.
static Value ordinalIn(Machine& machine, const Call::Argument& location) {
  return constantOf(fieldOf(machine, location, {"type"}).term) == 1
             ? fieldOf(machine, location, {"id"})
             : Value();
}

std::optional<Value> modelHostApi(Machine& machine, const Call& call) {
  const StatusType* status = statusTypeOf(call.callee->getReturnType());
  if (status == nullptr || !call.name.starts_with(status->prefix)) return std::nullopt;
  const bool takesPool = call.name == "cudaMallocAsync" && call.arguments.size() == 4;
  const ApiFunction* api = machine.kernel == nullptr
                               ? findApiFunction(takesPool ? "cudaMallocFromPoolAsync" : call.name)
                               : nullptr;
  if (api == nullptr || api->launches()) {
    performUnlisted(machine, call, *status);
    return machine.number(0);
  }
  std::vector<Value> arguments;
  for (const auto& [index, argument] : llvm::enumerate(call.arguments))
    arguments.push_back(!argument.type()->isRecordType()   ? argument.value
                        : int(index) == api->ordinals[0]   ? ordinalIn(machine, argument)
                        : argument.expression->isGLValue() ? argument.value
                                                           : Value());
  ApiCall fact{machine.occurrence(call.site), api, std::move(arguments)};
  fact.device = machine.device();
  perform(machine, call, fact);
  if (machine.isRecording()) machine.host->calls.push_back(std::move(fact));
  return api->role == ApiFunction::Polls ? machine.unknown(call.site->getType())
                                         : machine.number(0);
}

} // namespace cudalint
