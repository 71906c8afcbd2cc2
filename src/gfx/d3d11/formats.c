// Southpaw's formats as DXGI's.
#include "gfx/d3d11/internal.h"

static const sp_d3d11_format texture_formats[] = {
    [SP_FORMAT_RGBA8] = {DXGI_FORMAT_R8G8B8A8_UNORM},
    [SP_FORMAT_RGBA8_SRGB] = {DXGI_FORMAT_R8G8B8A8_UNORM_SRGB},
    [SP_FORMAT_R8] = {DXGI_FORMAT_R8_UNORM},
    [SP_FORMAT_RG8] = {DXGI_FORMAT_R8G8_UNORM},
    [SP_FORMAT_R16F] = {DXGI_FORMAT_R16_FLOAT},
    [SP_FORMAT_RG16F] = {DXGI_FORMAT_R16G16_FLOAT},
    [SP_FORMAT_RGBA16F] = {DXGI_FORMAT_R16G16B16A16_FLOAT},
    [SP_FORMAT_R32F] = {DXGI_FORMAT_R32_FLOAT},
    [SP_FORMAT_RG32F] = {DXGI_FORMAT_R32G32_FLOAT},
    [SP_FORMAT_RGBA32F] = {DXGI_FORMAT_R32G32B32A32_FLOAT},
    [SP_FORMAT_BC1] = {DXGI_FORMAT_BC1_UNORM},
    [SP_FORMAT_BC1_SRGB] = {DXGI_FORMAT_BC1_UNORM_SRGB},
    [SP_FORMAT_BC2] = {DXGI_FORMAT_BC2_UNORM},
    [SP_FORMAT_BC2_SRGB] = {DXGI_FORMAT_BC2_UNORM_SRGB},
    [SP_FORMAT_BC3] = {DXGI_FORMAT_BC3_UNORM},
    [SP_FORMAT_BC3_SRGB] = {DXGI_FORMAT_BC3_UNORM_SRGB},
    [SP_FORMAT_BC4] = {DXGI_FORMAT_BC4_UNORM},
    [SP_FORMAT_BC4_SNORM] = {DXGI_FORMAT_BC4_SNORM},
    [SP_FORMAT_BC5] = {DXGI_FORMAT_BC5_UNORM},
    [SP_FORMAT_BC5_SNORM] = {DXGI_FORMAT_BC5_SNORM},
    [SP_FORMAT_BC6H_UF16] = {DXGI_FORMAT_BC6H_UF16},
    [SP_FORMAT_BC6H_SF16] = {DXGI_FORMAT_BC6H_SF16},
    [SP_FORMAT_BC7] = {DXGI_FORMAT_BC7_UNORM},
    [SP_FORMAT_BC7_SRGB] = {DXGI_FORMAT_BC7_UNORM_SRGB},
    [SP_FORMAT_D16] = {DXGI_FORMAT_D16_UNORM, DXGI_FORMAT_R16_TYPELESS, DXGI_FORMAT_R16_UNORM},
    [SP_FORMAT_D24S8] = {DXGI_FORMAT_D24_UNORM_S8_UINT, DXGI_FORMAT_R24G8_TYPELESS,
                         DXGI_FORMAT_R24_UNORM_X8_TYPELESS},
    [SP_FORMAT_D32F] = {DXGI_FORMAT_D32_FLOAT, DXGI_FORMAT_R32_TYPELESS, DXGI_FORMAT_R32_FLOAT},
    [SP_FORMAT_R16] = {DXGI_FORMAT_R16_UNORM},
    [SP_FORMAT_RG16] = {DXGI_FORMAT_R16G16_UNORM},
    [SP_FORMAT_RGBA16] = {DXGI_FORMAT_R16G16B16A16_UNORM},
    [SP_FORMAT_RGB10A2] = {DXGI_FORMAT_R10G10B10A2_UNORM},
    [SP_FORMAT_RG11B10F] = {DXGI_FORMAT_R11G11B10_FLOAT},
    [SP_FORMAT_R8_UINT] = {DXGI_FORMAT_R8_UINT},
    [SP_FORMAT_RG8_UINT] = {DXGI_FORMAT_R8G8_UINT},
    [SP_FORMAT_RGBA8_UINT] = {DXGI_FORMAT_R8G8B8A8_UINT},
    [SP_FORMAT_R16_UINT] = {DXGI_FORMAT_R16_UINT},
    [SP_FORMAT_RG16_UINT] = {DXGI_FORMAT_R16G16_UINT},
    [SP_FORMAT_RGBA16_UINT] = {DXGI_FORMAT_R16G16B16A16_UINT},
    [SP_FORMAT_R32_UINT] = {DXGI_FORMAT_R32_UINT},
    [SP_FORMAT_RG32_UINT] = {DXGI_FORMAT_R32G32_UINT},
    [SP_FORMAT_RGBA32_UINT] = {DXGI_FORMAT_R32G32B32A32_UINT},
    [SP_FORMAT_R8_INT] = {DXGI_FORMAT_R8_SINT},
    [SP_FORMAT_RG8_INT] = {DXGI_FORMAT_R8G8_SINT},
    [SP_FORMAT_RGBA8_INT] = {DXGI_FORMAT_R8G8B8A8_SINT},
    [SP_FORMAT_R16_INT] = {DXGI_FORMAT_R16_SINT},
    [SP_FORMAT_RG16_INT] = {DXGI_FORMAT_R16G16_SINT},
    [SP_FORMAT_RGBA16_INT] = {DXGI_FORMAT_R16G16B16A16_SINT},
    [SP_FORMAT_R32_INT] = {DXGI_FORMAT_R32_SINT},
    [SP_FORMAT_RG32_INT] = {DXGI_FORMAT_R32G32_SINT},
    [SP_FORMAT_RGBA32_INT] = {DXGI_FORMAT_R32G32B32A32_SINT},
};

static const DXGI_FORMAT vertex_formats[] = {
    [SP_VERTEX_FLOAT1] = DXGI_FORMAT_R32_FLOAT,
    [SP_VERTEX_FLOAT2] = DXGI_FORMAT_R32G32_FLOAT,
    [SP_VERTEX_FLOAT3] = DXGI_FORMAT_R32G32B32_FLOAT,
    [SP_VERTEX_FLOAT4] = DXGI_FORMAT_R32G32B32A32_FLOAT,
    [SP_VERTEX_HALF2] = DXGI_FORMAT_R16G16_FLOAT,
    [SP_VERTEX_HALF4] = DXGI_FORMAT_R16G16B16A16_FLOAT,
    [SP_VERTEX_UNORM8X4] = DXGI_FORMAT_R8G8B8A8_UNORM,
    [SP_VERTEX_SNORM8X4] = DXGI_FORMAT_R8G8B8A8_SNORM,
    [SP_VERTEX_UNORM16X2] = DXGI_FORMAT_R16G16_UNORM,
    [SP_VERTEX_UNORM16X4] = DXGI_FORMAT_R16G16B16A16_UNORM,
    [SP_VERTEX_SNORM16X2] = DXGI_FORMAT_R16G16_SNORM,
    [SP_VERTEX_SNORM16X4] = DXGI_FORMAT_R16G16B16A16_SNORM,
    [SP_VERTEX_UINT8X4] = DXGI_FORMAT_R8G8B8A8_UINT,
    [SP_VERTEX_UINT16X2] = DXGI_FORMAT_R16G16_UINT,
    [SP_VERTEX_UINT16X4] = DXGI_FORMAT_R16G16B16A16_UINT,
    [SP_VERTEX_UINT1] = DXGI_FORMAT_R32_UINT,
    [SP_VERTEX_UINT2] = DXGI_FORMAT_R32G32_UINT,
    [SP_VERTEX_UINT3] = DXGI_FORMAT_R32G32B32_UINT,
    [SP_VERTEX_UINT4] = DXGI_FORMAT_R32G32B32A32_UINT,
    [SP_VERTEX_INT1] = DXGI_FORMAT_R32_SINT,
    [SP_VERTEX_INT2] = DXGI_FORMAT_R32G32_SINT,
    [SP_VERTEX_INT3] = DXGI_FORMAT_R32G32B32_SINT,
    [SP_VERTEX_INT4] = DXGI_FORMAT_R32G32B32A32_SINT,
};

sp_d3d11_format sp_d3d11_texture_format(sp_format format)
{
    sp_d3d11_format found = texture_formats[format];
    return found.stored ? found : (sp_d3d11_format){found.typed, found.typed, found.typed};
}

DXGI_FORMAT sp_d3d11_vertex_format(sp_vertex_format format)
{
    return vertex_formats[format];
}

UINT sp_d3d11_row_pitch(sp_format format, int width)
{
    const sp_format_info *info = sp_format_describe(format);
    return (UINT)((width + info->block_size - 1) / info->block_size * info->block_bytes);
}

bool sp_d3d11_is_unorm(sp_format format)
{
    static const sp_format writable[] = {SP_FORMAT_R8,     SP_FORMAT_RG8,  SP_FORMAT_RGBA8,
                                         SP_FORMAT_R16,    SP_FORMAT_RG16, SP_FORMAT_RGBA16,
                                         SP_FORMAT_RGB10A2};
    for (size_t i = 0; i < SP_COUNT_OF(writable); i++) {
        if (writable[i] == format) {
            return true;
        }
    }
    return false;
}

bool sp_d3d11_supports(const sp_d3d11_device *device, DXGI_FORMAT format, UINT needed)
{
    UINT flags = 0;
    return SUCCEEDED(ID3D11Device_CheckFormatSupport(device->device, format, &flags)) &&
           (flags & needed) == needed;
}

static bool supports_four_samples(const sp_d3d11_device *device, DXGI_FORMAT format)
{
    UINT levels = 0;
    HRESULT result = ID3D11Device_CheckMultisampleQualityLevels(device->device, format, 4, &levels);
    return SUCCEEDED(result) && levels > 0;
}

// Beyond the three formats of one word, Microsoft asks for both of these checks.
static bool supports_writable_loads(const sp_d3d11_device *device, DXGI_FORMAT format)
{
    if (format == DXGI_FORMAT_R32_FLOAT || format == DXGI_FORMAT_R32_UINT ||
        format == DXGI_FORMAT_R32_SINT) {
        return true;
    }
    D3D11_FEATURE_DATA_D3D11_OPTIONS2 options = {0};
    D3D11_FEATURE_DATA_FORMAT_SUPPORT2 support = {.InFormat = format};
    ID3D11Device_CheckFeatureSupport(device->device, D3D11_FEATURE_D3D11_OPTIONS2, &options,
                                     sizeof options);
    ID3D11Device_CheckFeatureSupport(device->device, D3D11_FEATURE_FORMAT_SUPPORT2, &support,
                                     sizeof support);
    return options.TypedUAVLoadAdditionalFormats &&
           support.OutFormatSupport2 & D3D11_FORMAT_SUPPORT2_UAV_TYPED_LOAD;
}

sp_format_support sp_d3d11_format_support(const sp_native_device *native, sp_format format)
{
    const sp_d3d11_device *device = (const sp_d3d11_device *)native;
    sp_d3d11_format dxgi = sp_d3d11_texture_format(format);
    const sp_format_info *info = sp_format_describe(format);
    bool compressed = info->block_size > 1;
    UINT target =
        info->depth ? D3D11_FORMAT_SUPPORT_DEPTH_STENCIL : D3D11_FORMAT_SUPPORT_RENDER_TARGET;
    bool drawable = !compressed && sp_d3d11_supports(device, dxgi.typed, target);
    bool plain = !compressed && !info->depth && !info->srgb;
    bool writable = plain && sp_d3d11_supports(device, dxgi.typed,
                                               D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW);
    return (sp_format_support){
        .native =
            !compressed || sp_d3d11_supports(device, dxgi.typed, D3D11_FORMAT_SUPPORT_TEXTURE2D),
        .filter = !info->integer &&
                  sp_d3d11_supports(device, dxgi.sampled, D3D11_FORMAT_SUPPORT_SHADER_SAMPLE),
        .render_target = drawable,
        .blend = drawable && !info->integer &&
                 sp_d3d11_supports(device, dxgi.typed, D3D11_FORMAT_SUPPORT_BLENDABLE),
        .multisample = drawable && supports_four_samples(device, dxgi.typed),
        .typed_buffer = plain && sp_d3d11_supports(device, dxgi.typed,
                                                   D3D11_FORMAT_SUPPORT_BUFFER |
                                                       D3D11_FORMAT_SUPPORT_SHADER_LOAD),
        .writable = writable,
        .writable_loads = writable && supports_writable_loads(device, dxgi.typed),
    };
}
