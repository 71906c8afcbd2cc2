// A laptop with two GPUs, and shader compilers that fail. Each adapter is the real one in disguise,
// behind a DXGI factory of the test's own.
#include "conformance/harness.h"

#include "gfx/d3d11/internal.h"

#include <dxgi1_6.h>
#include <stdio.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names.
HRESULT WINAPI __real_CreateDXGIFactory1(REFIID id, void **factory);
HRESULT WINAPI __wrap_CreateDXGIFactory1(REFIID id, void **made);
__typeof__(D3D11CreateDevice) __real_D3D11CreateDevice, __wrap_D3D11CreateDevice;
bool __real_sp_d3d11_load_compiler(sp_d3d11_device *device);
bool __wrap_sp_d3d11_load_compiler(sp_d3d11_device *device);

typedef struct disguise {
    IDXGIAdapter1 base;
    DXGI_ADAPTER_DESC1 desc;
    bool too_old;
} disguise;

static IDXGIAdapter1Vtbl adapter_methods;
static IDXGIFactory6Vtbl factory_methods;
static IDXGIFactory6 factory = {&factory_methods};

// In DXGI's own order, which starts with the one that drives the display.
static disguise laptop[] = {
    {{&adapter_methods}, {L"Small\u00ae 630"}},
    {{&adapter_methods}, {L"Microsoft Basic Render Driver", 0x1414, 0x8c}},
    {{&adapter_methods}, {L"Big 4000"}},
};
static const UINT by_performance[] = {2, 1, 0};

static bool disguised;
static bool knows_preferences;
static bool compiler_fails;
static int references;
static const disguise *opened;

static ULONG STDMETHODCALLTYPE release_adapter(IDXGIAdapter1 *adapter)
{
    (void)adapter;
    return (ULONG)--references;
}

static ULONG STDMETHODCALLTYPE release_factory(IDXGIFactory6 *self)
{
    (void)self;
    return (ULONG)--references;
}

static HRESULT STDMETHODCALLTYPE describe(IDXGIAdapter1 *adapter, DXGI_ADAPTER_DESC1 *desc)
{
    *desc = ((disguise *)adapter)->desc;
    return S_OK;
}

static HRESULT STDMETHODCALLTYPE query(IDXGIFactory6 *self, REFIID id, void **object)
{
    *object = knows_preferences && IsEqualGUID(id, &IID_IDXGIFactory6) ? self : NULL;
    references += *object != NULL;
    return *object ? S_OK : E_NOINTERFACE;
}

static HRESULT STDMETHODCALLTYPE list(IDXGIFactory6 *self, UINT index, IDXGIAdapter1 **adapter)
{
    (void)self;
    *adapter = index < SP_COUNT_OF(laptop) ? &laptop[index].base : NULL;
    references += *adapter != NULL;
    return *adapter ? S_OK : DXGI_ERROR_NOT_FOUND;
}

static HRESULT STDMETHODCALLTYPE list_by(IDXGIFactory6 *self, UINT index,
                                         DXGI_GPU_PREFERENCE preference, REFIID id, void **adapter)
{
    assert_true(IsEqualGUID(id, &IID_IDXGIAdapter1));
    bool sorts = preference == DXGI_GPU_PREFERENCE_HIGH_PERFORMANCE && index < SP_COUNT_OF(laptop);
    return list(self, sorts ? by_performance[index] : index, (IDXGIAdapter1 **)adapter);
}

HRESULT WINAPI __wrap_CreateDXGIFactory1(REFIID id, void **made)
{
    if (!disguised) {
        return __real_CreateDXGIFactory1(id, made);
    }
    references++;
    *made = &factory;
    return S_OK;
}

HRESULT WINAPI __wrap_D3D11CreateDevice(IDXGIAdapter *adapter, D3D_DRIVER_TYPE driver,
                                        HMODULE software, UINT flags,
                                        const D3D_FEATURE_LEVEL *levels, UINT level_count,
                                        UINT version, ID3D11Device **device,
                                        D3D_FEATURE_LEVEL *level, ID3D11DeviceContext **context)
{
    // Windows answers anything else with E_INVALIDARG.
    assert_int_equal(adapter != NULL, driver == D3D_DRIVER_TYPE_UNKNOWN);
    if (disguised) {
        opened = (const disguise *)adapter;
        if (opened->too_old) {
            return DXGI_ERROR_UNSUPPORTED;
        }
        adapter = NULL;
        driver = D3D_DRIVER_TYPE_HARDWARE;
    }
    return __real_D3D11CreateDevice(adapter, driver, software, flags, levels, level_count, version,
                                    device, level, context);
}

static HRESULT WINAPI refuse(const void *source, SIZE_T size, const char *name,
                             const D3D_SHADER_MACRO *macros, ID3DInclude *include,
                             const char *entry, const char *profile, UINT flags, UINT effect_flags,
                             ID3DBlob **code, ID3DBlob **messages)
{
    (void)source, (void)size, (void)name, (void)macros, (void)include, (void)entry, (void)profile;
    (void)flags, (void)effect_flags, (void)code, (void)messages;
    return E_NOTIMPL;
}

bool __wrap_sp_d3d11_load_compiler(sp_d3d11_device *device)
{
    bool loaded = __real_sp_d3d11_load_compiler(device);
    device->compile = compiler_fails ? refuse : device->compile;
    return loaded;
}
// NOLINTEND(bugprone-reserved-identifier)

// --- The tests ---

static char warning[SP_MESSAGE_SIZE];

static void keep_first_warning(void *user, sp_log_level level, const char *message)
{
    (void)user;
    assert_int_not_equal(level, SP_LOG_ERROR);
    if (level == SP_LOG_WARNING && !*warning) {
        snprintf(warning, sizeof warning, "%s", message);
    }
}

static sp_backend start(sp_backend backend, const char *adapter)
{
    *warning = 0;
    sp_device *device = sp_device_create(
        &(sp_device_desc){backend, 8, 8, .logger = {keep_first_warning}, .adapter = adapter});
    assert_ok(device);
    sp_backend taken = sp_device_describe(device).backend;
    sp_device_destroy(device);
    assert_int_equal(references, 0);
    return taken;
}

static void a_laptop_takes_its_discrete_gpu_unless_asked_for_another(void **state)
{
    (void)state;
    assert_int_equal(start(SP_BACKEND_AUTO, NULL), SP_BACKEND_D3D11);
    assert_ptr_equal(opened, &laptop[2]);
    assert_string_equal(warning, "");
    start(SP_BACKEND_D3D11, "small");
    assert_ptr_equal(opened, &laptop[0]);
}

static void adapters_are_listed_in_utf8_with_the_software_one_last(void **state)
{
    (void)state;
    for (int old = 0; old < 2; old++) {
        knows_preferences = !old;
        sp_adapter adapters[3];
        assert_int_equal(sp_adapter_list(adapters, 3), 3);
        assert_string_equal(adapters[old].name, "Big 4000");
        assert_string_equal(adapters[!old].name, "Small\xc2\xae 630");
        assert_true(adapters[0].hardware && adapters[1].hardware && !adapters[2].hardware);
        assert_int_equal(references, 0);
    }
}

static void only_a_named_back_end_falls_back_on_the_software_driver(void **state)
{
    (void)state;
    laptop[0].too_old = laptop[2].too_old = true;
    assert_int_equal(start(SP_BACKEND_D3D11, NULL), SP_BACKEND_D3D11);
    assert_ptr_equal(opened, &laptop[1]);
    assert_int_not_equal(start(SP_BACKEND_AUTO, NULL), SP_BACKEND_D3D11);
    assert_non_null(strstr(warning, "cannot make a device of feature level 11"));
}

static void auto_passes_over_a_gpu_whose_compiler_fails_and_says_why(void **state)
{
    (void)state;
    compiler_fails = true;
    assert_int_not_equal(start(SP_BACKEND_AUTO, NULL), SP_BACKEND_D3D11);
    assert_non_null(strstr(warning, "the d3d11 back end cannot run shaders on Big 4000"));
    assert_non_null(strstr(warning, "D3DCompile refused"));
}

static int put_on_disguise(void **state)
{
    (void)state;
    _putenv("SOUTHPAW_BACKEND=");
    adapter_methods = (IDXGIAdapter1Vtbl){.Release = release_adapter, .GetDesc1 = describe};
    factory_methods = (IDXGIFactory6Vtbl){.QueryInterface = query,
                                          .Release = release_factory,
                                          .EnumAdapters1 = list,
                                          .EnumAdapterByGpuPreference = list_by};
    disguised = knows_preferences = true;
    compiler_fails = laptop[0].too_old = laptop[2].too_old = false;
    return 0;
}

#define disguised_test(function) cmocka_unit_test_setup(function, put_on_disguise)

int main(void)
{
    const struct CMUnitTest tests[] = {
        disguised_test(a_laptop_takes_its_discrete_gpu_unless_asked_for_another),
        disguised_test(adapters_are_listed_in_utf8_with_the_software_one_last),
        disguised_test(only_a_named_back_end_falls_back_on_the_software_driver),
        disguised_test(auto_passes_over_a_gpu_whose_compiler_fails_and_says_why),
    };
    return run_device_tests(tests);
}
