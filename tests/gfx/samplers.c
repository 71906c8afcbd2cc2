#include "gfx/suite.h"

static void a_bad_sampler_descriptor_is_refused_by_field(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    static const struct {
        sp_sampler_desc desc;
        const char *error;
    } cases[] = {
        {{.min_filter = (sp_filter)2, .name = "soft"}, "sampler \"soft\": min_filter is 2"},
        {{.mag_filter = (sp_filter)2}, "mag_filter is 2"},
        {{.mip_filter = (sp_filter)2}, "mip_filter is 2"},
        {{.address_u = (sp_address)5}, "address_u is 5"},
        {{.address_v = (sp_address)5}, "address_v is 5"},
        {{.address_w = (sp_address)5}, "address_w is 5"},
        {{.border = (sp_border)3}, "border is 3"},
        {{.anisotropy = 17}, "anisotropy is 17"},
        {{.anisotropy = 2, .mip_filter = SP_FILTER_POINT}, "every filter to be linear"},
        {{.lod_bias = 15.5f}, "lod_bias is 15.5"},
        {{.lod_bias = NAN}, "lod_bias"},
        {{.first_mip = 15}, "first_mip is 15"},
        {{.mip_count = -1}, "mip_count is -1"},
        {{.compare = (sp_compare)9}, "compare is 9"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_refused(cases[i].error, sp_sampler_create(device, &cases[i].desc).id);
    }
}

static void a_sampler_takes_every_field_at_its_limit(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    sp_sampler_desc limits = {.anisotropy = 16, .lod_bias = -15, .first_mip = 14, .mip_count = 15};
    assert_ok(sp_sampler_create(device, &limits).id);
    assert_ok(sp_sampler_create(device, NULL).id);
}

int run_sampler_tests(void)
{
    const struct CMUnitTest samplers[] = {
        fixture_test(a_bad_sampler_descriptor_is_refused_by_field),
        fixture_test(a_sampler_takes_every_field_at_its_limit),
    };
    return cmocka_run_group_tests(samplers, NULL, NULL);
}
