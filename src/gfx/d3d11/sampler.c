#include "gfx/d3d11/internal.h"

static const D3D11_TEXTURE_ADDRESS_MODE address_modes[] = {
    [SP_ADDRESS_WRAP] = D3D11_TEXTURE_ADDRESS_WRAP,
    [SP_ADDRESS_CLAMP] = D3D11_TEXTURE_ADDRESS_CLAMP,
    [SP_ADDRESS_MIRROR] = D3D11_TEXTURE_ADDRESS_MIRROR,
    [SP_ADDRESS_MIRROR_ONCE] = D3D11_TEXTURE_ADDRESS_MIRROR_ONCE,
    [SP_ADDRESS_BORDER] = D3D11_TEXTURE_ADDRESS_BORDER,
};

// D3D11_FILTER is a set of bits.
static D3D11_FILTER filter_of(const sp_sampler_desc *desc)
{
    UINT filter = desc->anisotropy > 1 ? D3D11_FILTER_ANISOTROPIC : 0;
    filter |= desc->min_filter == SP_FILTER_LINEAR ? D3D11_FILTER_MIN_LINEAR_MAG_MIP_POINT : 0;
    filter |=
        desc->mag_filter == SP_FILTER_LINEAR ? D3D11_FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT : 0;
    filter |= desc->mip_filter == SP_FILTER_LINEAR ? D3D11_FILTER_MIN_MAG_POINT_MIP_LINEAR : 0;
    filter |= desc->compare ? D3D11_FILTER_COMPARISON_MIN_MAG_MIP_POINT : 0;
    return (D3D11_FILTER)filter;
}

sp_native_sampler *sp_d3d11_create_sampler(sp_native_device *native, const sp_sampler_desc *desc)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    float shade = desc->border == SP_BORDER_WHITE ? 1.0f : 0.0f;
    float alpha = desc->border == SP_BORDER_TRANSPARENT ? 0.0f : 1.0f;
    D3D11_SAMPLER_DESC state = {
        .Filter = filter_of(desc),
        .AddressU = address_modes[desc->address_u],
        .AddressV = address_modes[desc->address_v],
        .AddressW = address_modes[desc->address_w],
        .MipLODBias = desc->lod_bias,
        .MaxAnisotropy = (UINT)desc->anisotropy,
        .ComparisonFunc = sp_d3d11_comparison(desc->compare ? desc->compare : SP_COMPARE_NEVER),
        .BorderColor = {shade, shade, shade, alpha},
        .MinLOD = (float)desc->first_mip,
        .MaxLOD = (float)(desc->first_mip + desc->mip_count - 1),
    };
    ID3D11SamplerState *sampler = NULL;
    HRESULT result = ID3D11Device_CreateSamplerState(device->device, &state, &sampler);
    if (!sp_d3d11_check(device, result, "make a sampler state")) {
        return NULL;
    }
    sp_d3d11_set_name(sampler, desc->name);
    return (sp_native_sampler *)sampler;
}

void sp_d3d11_destroy_sampler(sp_native_device *native, sp_native_sampler *handle)
{
    (void)native;
    sp_d3d11_release(handle);
}
