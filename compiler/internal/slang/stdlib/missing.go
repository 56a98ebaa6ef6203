// This file lists the features of Slang's library that this one omits.

package stdlib

import "strings"

// missing has the names of each feature. One that ends in * stands for all that start that way.
var missing = []struct{ feature, names string }{
	{"access to a pixel's samples", "GetRenderTargetSample*"},
	{"cooperative matrix arithmetic", "CoopMat* coopMat* ICoopElement linalg"},
	{"feedback texturing", "FeedbackTexture*"},
	{"arithmetic on 8-bit floats and bfloats", "FloatE4M3 FloatE5M2 BFloat16"},
	{"interoperation with CUDA and PyTorch", "TensorView DiffTensorView TorchTensor cudaThreadIdx cudaBlockIdx cudaBlockDim"},
}

// MissingFeature returns the feature that a name of Slang's belongs to if it is omitted, or else "".
func MissingFeature(name string) string {
	for _, entry := range missing {
		for pattern := range strings.FieldsSeq(entry.names) {
			if prefix, isFamily := strings.CutSuffix(pattern, "*"); name == prefix || isFamily && strings.HasPrefix(name, prefix) {
				return entry.feature
			}
		}
	}
	return ""
}
