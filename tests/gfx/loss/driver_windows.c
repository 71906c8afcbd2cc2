// Replaces methods of the real Direct3D device, context and swap chain.
#include "loss.h"

#include "gfx/d3d11/internal.h"

#include <d3d11_4.h>

// The objects implement these later interfaces, and may call such methods of their own.
static ID3D11Device2Vtbl device_methods[2];
static ID3D11DeviceContext1Vtbl context_methods[2];
static IDXGISwapChain1Vtbl chain_methods[2];

enum {
    REAL,
    FAILING
};

#define METHODS(X)                                                                                 \
    X(device_methods, CreateBlendState)                                                            \
    X(device_methods, CreateBuffer)                                                                \
    X(device_methods, CreateComputeShader)                                                         \
    X(device_methods, CreateDepthStencilState)                                                     \
    X(device_methods, CreateDepthStencilView)                                                      \
    X(device_methods, CreateDomainShader)                                                          \
    X(device_methods, CreateGeometryShader)                                                        \
    X(device_methods, CreateGeometryShaderWithStreamOutput)                                        \
    X(device_methods, CreateHullShader)                                                            \
    X(device_methods, CreateInputLayout)                                                           \
    X(device_methods, CreatePixelShader)                                                           \
    X(device_methods, CreateQuery)                                                                 \
    X(device_methods, CreateRasterizerState)                                                       \
    X(device_methods, CreateRenderTargetView)                                                      \
    X(device_methods, CreateSamplerState)                                                          \
    X(device_methods, CreateShaderResourceView)                                                    \
    X(device_methods, CreateTexture1D)                                                             \
    X(device_methods, CreateTexture2D)                                                             \
    X(device_methods, CreateTexture3D)                                                             \
    X(device_methods, CreateUnorderedAccessView)                                                   \
    X(device_methods, CreateVertexShader)                                                          \
    X(device_methods, GetDeviceRemovedReason)                                                      \
    X(context_methods, GetData)                                                                    \
    X(context_methods, Map)                                                                        \
    X(chain_methods, GetBuffer)                                                                    \
    X(chain_methods, Present)                                                                      \
    X(chain_methods, ResizeBuffers)

// On x86-64 each of their arguments is one word, and the caller removes them. So this can stand for
// any method of up to ten.
#define WORDS                                                                                      \
    void *a, void *b, void *c, void *d, void *e, void *f, void *g, void *h, void *i, void *j
typedef HRESULT any_method(WORDS);

#define DEFINE(methods, name)                                                                      \
    static HRESULT failing_##name(WORDS)                                                           \
    {                                                                                              \
        any_method *real;                                                                          \
        memcpy(&real, &(methods)[REAL].name, sizeof real);                                         \
        return driver_fails() ? DXGI_ERROR_DEVICE_REMOVED : real(a, b, c, d, e, f, g, h, i, j);    \
    }
METHODS(DEFINE)

#define INSTALL(methods, name)                                                                     \
    memcpy(&(methods)[FAILING].name, &(any_method *){failing_##name}, sizeof(any_method *));

#define TAKE_OVER(object, methods)                                                                 \
    memcpy(&(methods)[REAL], (object)->lpVtbl, sizeof *(methods));                                 \
    (methods)[FAILING] = (methods)[REAL];                                                          \
    (object)->lpVtbl = (void *)&(methods)[FAILING]

// Until the last reference is gone, Windows gives the window no new swap chain.
static void check_release_of_last(ID3D11Device *next)
{
    static ID3D11Device *last;
    if (last && driver.starts > 0) {
        assert_int_equal(ID3D11Device_Release(last), 0);
    } else if (last) {
        ID3D11Device_Release(last);
    }
    last = next;
    ID3D11Device_AddRef(last);
}

void watch_d3d11(sp_native_device *device)
{
    sp_d3d11_device *native = (sp_d3d11_device *)device;
    check_release_of_last(native->device);
    TAKE_OVER(native->device, device_methods);
    TAKE_OVER(native->context, context_methods);
    if (native->swap_chain.chain) {
        TAKE_OVER(native->swap_chain.chain, chain_methods);
    }
    METHODS(INSTALL)
}
