// Queries of which texels a sampling would read. Only SPIR-V has them, with SPV_NV_shader_image_footprint.

// The code for the size of the texel group that each bit of a footprint's mask stands for.
typealias FootprintGranularity = uint;

// The texels that a sampling reads, in a texture of N dimensions. The fields are in the order that SPIR-V requires.
struct TextureFootprint<let N : int> {
    typealias Anchor = vector<uint, N>;
    typealias Offset = vector<uint, N>;
    typealias Mask = uint2;
    typealias LOD = uint;
    typealias Granularity = FootprintGranularity;
    bool isSingleLevel;
    Anchor anchor;
    Offset offset;
    Mask mask;
    LOD lod;
    Granularity granularity;
}

// The texels that a sampling reads.
#pragma each NAME, N: (TextureFootprint2D, 2) (TextureFootprint3D, 3)
typealias NAME = TextureFootprint<N>;

TextureFootprint<N> __rejectFootprint<let N : int>() {
    __unsupported("only SPIR-V can query a texture's footprint");
    return {};
}

#pragma each TYPE, N: (Texture2D, 2) (Texture3D, 3)
extension<T : ITexelElement> TYPE<T> {
    TextureFootprint<N> queryFootprintCoarse(FootprintGranularity granularity, SamplerState sampler, vector<float, N> at) { return __queryFootprint(true, granularity, sampler, at); }
    TextureFootprint<N> queryFootprintFine(FootprintGranularity granularity, SamplerState sampler, vector<float, N> at) { return __queryFootprint(false, granularity, sampler, at); }
    TextureFootprint<N> __queryFootprint(bool isCoarse, FootprintGranularity granularity, SamplerState sampler, vector<float, N> at) {
        __target_switch {
        case spirv: return spirv_asm {
            OpCapability ImageFootprintNV; OpExtension "SPV_NV_shader_image_footprint";
            %image:__sampledImageType(this) = OpSampledImage $this $sampler;
            result:$$TextureFootprint<N> = OpImageSampleFootprintNV %image $at $granularity $isCoarse
        };
        default: return __rejectFootprint<N>();
        }
    }
}

#pragma each TYPE, N: (Texture2D, 2) (Texture3D, 3)
extension<T : ITexelElement> TYPE<T> {
    TextureFootprint<N> queryFootprintCoarseBias(FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float bias) { return __queryFootprintBias(true, granularity, sampler, at, bias); }
    TextureFootprint<N> queryFootprintFineBias(FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float bias) { return __queryFootprintBias(false, granularity, sampler, at, bias); }
    TextureFootprint<N> __queryFootprintBias(bool isCoarse, FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float bias) {
        __target_switch {
        case spirv: return spirv_asm {
            OpCapability ImageFootprintNV; OpExtension "SPV_NV_shader_image_footprint";
            %image:__sampledImageType(this) = OpSampledImage $this $sampler;
            result:$$TextureFootprint<N> = OpImageSampleFootprintNV %image $at $granularity $isCoarse Bias $bias
        };
        default: return __rejectFootprint<N>();
        }
    }
}

#pragma each TYPE, N: (Texture2D, 2) (Texture3D, 3)
extension<T : ITexelElement> TYPE<T> {
    TextureFootprint<N> queryFootprintCoarseClamp(FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float finestLevel) { return __queryFootprintClamp(true, granularity, sampler, at, finestLevel); }
    TextureFootprint<N> queryFootprintFineClamp(FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float finestLevel) { return __queryFootprintClamp(false, granularity, sampler, at, finestLevel); }
    TextureFootprint<N> __queryFootprintClamp(bool isCoarse, FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float finestLevel) {
        __target_switch {
        case spirv: return spirv_asm {
            OpCapability ImageFootprintNV; OpExtension "SPV_NV_shader_image_footprint"; OpCapability MinLod;
            %image:__sampledImageType(this) = OpSampledImage $this $sampler;
            result:$$TextureFootprint<N> = OpImageSampleFootprintNV %image $at $granularity $isCoarse MinLod $finestLevel
        };
        default: return __rejectFootprint<N>();
        }
    }
}

#pragma each TYPE, N: (Texture2D, 2) (Texture3D, 3)
extension<T : ITexelElement> TYPE<T> {
    TextureFootprint<N> queryFootprintCoarseBiasClamp(FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float bias, float finestLevel) { return __queryFootprintBiasClamp(true, granularity, sampler, at, bias, finestLevel); }
    TextureFootprint<N> queryFootprintFineBiasClamp(FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float bias, float finestLevel) { return __queryFootprintBiasClamp(false, granularity, sampler, at, bias, finestLevel); }
    TextureFootprint<N> __queryFootprintBiasClamp(bool isCoarse, FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float bias, float finestLevel) {
        __target_switch {
        case spirv: return spirv_asm {
            OpCapability ImageFootprintNV; OpExtension "SPV_NV_shader_image_footprint"; OpCapability MinLod;
            %image:__sampledImageType(this) = OpSampledImage $this $sampler;
            result:$$TextureFootprint<N> = OpImageSampleFootprintNV %image $at $granularity $isCoarse Bias|MinLod $bias $finestLevel
        };
        default: return __rejectFootprint<N>();
        }
    }
}

#pragma each TYPE, N: (Texture2D, 2) (Texture3D, 3)
extension<T : ITexelElement> TYPE<T> {
    TextureFootprint<N> queryFootprintCoarseLevel(FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float level) { return __queryFootprintLevel(true, granularity, sampler, at, level); }
    TextureFootprint<N> queryFootprintFineLevel(FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float level) { return __queryFootprintLevel(false, granularity, sampler, at, level); }
    TextureFootprint<N> __queryFootprintLevel(bool isCoarse, FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float level) {
        __target_switch {
        case spirv: return spirv_asm {
            OpCapability ImageFootprintNV; OpExtension "SPV_NV_shader_image_footprint";
            %image:__sampledImageType(this) = OpSampledImage $this $sampler;
            result:$$TextureFootprint<N> = OpImageSampleFootprintNV %image $at $granularity $isCoarse Lod $level
        };
        default: return __rejectFootprint<N>();
        }
    }
}

#pragma each TYPE, N: (Texture2D, 2)
extension<T : ITexelElement> TYPE<T> {
    TextureFootprint<N> queryFootprintCoarseGrad(FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float2 stepX, float2 stepY) { return __queryFootprintGrad(true, granularity, sampler, at, stepX, stepY); }
    TextureFootprint<N> queryFootprintFineGrad(FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float2 stepX, float2 stepY) { return __queryFootprintGrad(false, granularity, sampler, at, stepX, stepY); }
    TextureFootprint<N> __queryFootprintGrad(bool isCoarse, FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float2 stepX, float2 stepY) {
        __target_switch {
        case spirv: return spirv_asm {
            OpCapability ImageFootprintNV; OpExtension "SPV_NV_shader_image_footprint";
            %image:__sampledImageType(this) = OpSampledImage $this $sampler;
            result:$$TextureFootprint<N> = OpImageSampleFootprintNV %image $at $granularity $isCoarse Grad $stepX $stepY
        };
        default: return __rejectFootprint<N>();
        }
    }
}

#pragma each TYPE, N: (Texture2D, 2)
extension<T : ITexelElement> TYPE<T> {
    TextureFootprint<N> queryFootprintCoarseGradClamp(FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float2 stepX, float2 stepY, float finestLevel) { return __queryFootprintGradClamp(true, granularity, sampler, at, stepX, stepY, finestLevel); }
    TextureFootprint<N> queryFootprintFineGradClamp(FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float2 stepX, float2 stepY, float finestLevel) { return __queryFootprintGradClamp(false, granularity, sampler, at, stepX, stepY, finestLevel); }
    TextureFootprint<N> __queryFootprintGradClamp(bool isCoarse, FootprintGranularity granularity, SamplerState sampler, vector<float, N> at, float2 stepX, float2 stepY, float finestLevel) {
        __target_switch {
        case spirv: return spirv_asm {
            OpCapability ImageFootprintNV; OpExtension "SPV_NV_shader_image_footprint"; OpCapability MinLod;
            %image:__sampledImageType(this) = OpSampledImage $this $sampler;
            result:$$TextureFootprint<N> = OpImageSampleFootprintNV %image $at $granularity $isCoarse Grad|MinLod $stepX $stepY $finestLevel
        };
        default: return __rejectFootprint<N>();
        }
    }
}
