float4x4 world : WORLD < string name = "World"; >;
texture picture;
sampler2D map = sampler_state { Texture = <picture>; MinFilter = Linear; };
BlendState adding { BlendEnable[0] = TRUE; };
float4 VS(float4 p : POSITION, inout float2 uv : TEXCOORD0) : POSITION { return mul(p, world); }
half4 PS(float2 uv : TEXCOORD0, uniform bool dim) : COLOR { return tex2D(map, uv) / (1 + dim); }
technique11 Main
{
    pass First
    {
        SetVertexShader(CompileShader(vs_5_0, VS()));
        PixelShader = compile ps_3_0 PS(true);
    }
}
