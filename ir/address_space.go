package ir

// An AddressSpace is the kind of memory that a global is in.
type AddressSpace uint8

// The address spaces.
const (
	NoSpace       AddressSpace = iota
	UniformSpace               // a shader parameter, set by the host
	ConstantSpace              // the same for all threads, and never assigned
	GroupSpace                 // one instance for each thread group
	PrivateSpace               // one instance for each thread

	// Legalization for a GPU moves each shader parameter to one of these.
	BlockSpace          // a uniform buffer
	PushSpace           // push constants
	StorageSpace        // a storage buffer
	ResourceSpace       // a texture or a sampler
	SpecializationSpace // a specialization constant
	InputSpace          // a stage input
	OutputSpace         // a stage output
	PayloadSpace        // a variable that ray-tracing shaders pass to one another; its Role says which
)

var addressSpaceNames = [...]string{
	UniformSpace: "uniform", ConstantSpace: "constant", GroupSpace: "groupshared", PrivateSpace: "private",
	BlockSpace: "block", PushSpace: "push", StorageSpace: "storage", ResourceSpace: "resource",
	SpecializationSpace: "specialization", InputSpace: "input", OutputSpace: "output", PayloadSpace: "payload",
}

// String returns the address space's name in the text form.
func (s AddressSpace) String() string { return addressSpaceNames[s] }

// SpaceOf returns the address space of a global, and NoSpace for an instruction that has none.
func SpaceOf(i *Inst) AddressSpace {
	space, _ := i.Decoration[AddressSpace](Space)
	return space
}
