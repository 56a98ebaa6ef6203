// The attributes that tell the playground what to put in each parameter, and what to run.
// [playground::A::B] names the struct playground_A_BAttribute.
module playground;

// A buffer of that many zeros.
[__AttributeUsage(_AttributeTargets.Var)]
public struct playground_ZEROSAttribute { public int count; }

// A buffer of that many random floats from 0 up to 1.
[__AttributeUsage(_AttributeTargets.Var)]
public struct playground_RANDAttribute { public int count; }

// A buffer with the bytes of a file.
[__AttributeUsage(_AttributeTargets.Var)]
public struct playground_DATAAttribute { public String url; }

// A texture of zeros.
[__AttributeUsage(_AttributeTargets.Var)]
public struct playground_BLACKAttribute { public int width; public int height; }

// A 3D texture of zeros.
[__AttributeUsage(_AttributeTargets.Var)]
public struct playground_BLACK_3DAttribute { public int width; public int height; public int depth; }

// A texture of zeros, whose size is the screen's times two factors.
[__AttributeUsage(_AttributeTargets.Var)]
public struct playground_BLACK_SCREENAttribute { public float scaleX; public float scaleY; }

// A texture loaded from an image, top row first.
[__AttributeUsage(_AttributeTargets.Var)]
public struct playground_URLAttribute { public String url; }

// A sampler that filters linearly and repeats.
[__AttributeUsage(_AttributeTargets.Var)]
public struct playground_SAMPLERAttribute {}

// The seconds since the program started.
[__AttributeUsage(_AttributeTargets.Var)]
public struct playground_TIMEAttribute {}

// The number of the frame, from 0.
[__AttributeUsage(_AttributeTargets.Var)]
public struct playground_FRAME_IDAttribute {}

// 1 while a key is down, and otherwise 0.
[__AttributeUsage(_AttributeTargets.Var)]
public struct playground_KEYAttribute { public String key; }

// Where the mouse was last dragged (xy) and last pressed (zw, negated).
[__AttributeUsage(_AttributeTargets.Var)]
public struct playground_MOUSE_POSITIONAttribute {}

// A number that a slider sets.
[__AttributeUsage(_AttributeTargets.Var)]
public struct playground_SLIDERAttribute { public float initial; public float lowest; public float highest; }

// A color that a picker sets.
[__AttributeUsage(_AttributeTargets.Var)]
public struct playground_COLOR_PICKAttribute { public float red; public float green; public float blue; }

// Runs that many threads in each frame.
[__AttributeUsage(_AttributeTargets.Function)]
public struct playground_CALLAttribute { public int x; public int y; public int z; }

// Runs one thread for each element or texel of a resource.
[__AttributeUsage(_AttributeTargets.Function)]
public struct playground_CALL_SIZE_OFAttribute { public String resource; }

// Runs as many thread groups as three uints in a buffer specify.
[__AttributeUsage(_AttributeTargets.Function)]
public struct playground_CALL_INDIRECTAttribute { public String buffer; public int byteOffset; }

// Runs in the first frame only.
[__AttributeUsage(_AttributeTargets.Function)]
public struct playground_CALL_ONCEAttribute {}
