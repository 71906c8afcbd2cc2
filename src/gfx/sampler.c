#include "gfx/device.h"

#include <math.h>

enum {
    MAX_ANISOTROPY = 16,
    MAX_LOD_BIAS = 15
};

static bool check_desc(const sp_sampler_desc *desc)
{
    if (!(fabsf(desc->lod_bias) <= MAX_LOD_BIAS)) {
        return sp_fail("lod_bias is %g, but must be from -15 to 15", desc->lod_bias);
    }
    if (desc->anisotropy > 1 && (desc->min_filter || desc->mag_filter || desc->mip_filter)) {
        return sp_fail("anisotropy needs every filter to be linear");
    }
    return sp_check_range("min_filter", desc->min_filter, 0, SP_FILTER_POINT) &&
           sp_check_range("mag_filter", desc->mag_filter, 0, SP_FILTER_POINT) &&
           sp_check_range("mip_filter", desc->mip_filter, 0, SP_FILTER_POINT) &&
           sp_check_range("address_u", desc->address_u, 0, SP_ADDRESS_BORDER) &&
           sp_check_range("address_v", desc->address_v, 0, SP_ADDRESS_BORDER) &&
           sp_check_range("address_w", desc->address_w, 0, SP_ADDRESS_BORDER) &&
           sp_check_range("border", desc->border, 0, SP_BORDER_WHITE) &&
           sp_check_range("anisotropy", desc->anisotropy, 0, MAX_ANISOTROPY) &&
           sp_check_range("first_mip", desc->first_mip, 0, SP_MAX_MIPS - 1) &&
           sp_check_range("mip_count", desc->mip_count, 0, SP_MAX_MIPS) &&
           sp_check_range("compare", desc->compare, 0, SP_COMPARE_ALWAYS);
}

static bool create_native(sp_device *device, sp_sampler_desc desc, sp_sampler_record *record)
{
    int limit = device->native->max_anisotropy;
    desc.anisotropy = desc.anisotropy < 1 ? 1 : desc.anisotropy > limit ? limit : desc.anisotropy;
    desc.mip_count = desc.mip_count ? desc.mip_count : SP_MAX_MIPS;
    record->comparison = desc.compare != SP_COMPARE_DEFAULT;
    sp_copy_name(record->name, desc.name);
    record->native = device->table->create_sampler(device->native, &desc);
    return record->native != NULL;
}

sp_sampler sp_sampler_create(sp_device *device, const sp_sampler_desc *desc)
{
    sp_sampler_desc full = desc ? *desc : (sp_sampler_desc){0};
    sp_sampler sampler = {0};
    if (sp_device_usable(device) && check_desc(&full)) {
        sp_sampler_record *record = sp_pool_add(&device->samplers, &sampler.id);
        if (record && create_native(device, full, record)) {
            return sampler;
        }
        sp_pool_remove(&device->samplers, sampler.id);
    }
    sp_fail_in("sampler", full.name);
    return (sp_sampler){0};
}

void sp_sampler_destroy(sp_device *device, sp_sampler sampler)
{
    if (!device || !sampler.id) {
        return;
    }
    sp_sampler_record *record = sp_device_find(&device->samplers, sampler.id, "sampler");
    if (!record) {
        sp_device_refuse(device, __func__);
        return;
    }
    device->table->destroy_sampler(device->native, record->native);
    sp_pool_remove(&device->samplers, sampler.id);
}
