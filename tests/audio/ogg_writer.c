#include "audio/signals.h"

#include <vorbis/vorbisenc.h>

// Small pages give a short file several.
static void append_pages(test_bytes *ogg, ogg_stream_state *stream)
{
    ogg_page page;
    while (ogg_stream_flush(stream, &page)) {
        append_bytes(ogg, page.header, (size_t)page.header_len);
        append_bytes(ogg, page.body, (size_t)page.body_len);
    }
}

static void append_headers(test_bytes *ogg, ogg_stream_state *stream, vorbis_dsp_state *encoder)
{
    vorbis_comment comment;
    vorbis_comment_init(&comment);
    ogg_packet headers[3];
    vorbis_analysis_headerout(encoder, &comment, &headers[0], &headers[1], &headers[2]);
    for (int i = 0; i < 3; i++) {
        ogg_stream_packetin(stream, &headers[i]);
    }
    append_pages(ogg, stream);
    vorbis_comment_clear(&comment);
}

static void append_packets(test_bytes *ogg, ogg_stream_state *stream, vorbis_dsp_state *encoder)
{
    vorbis_block block;
    vorbis_block_init(encoder, &block);
    for (int count = 1; vorbis_analysis_blockout(encoder, &block) == 1; count++) {
        ogg_packet packet;
        assert_int_equal(vorbis_analysis(&block, &packet), 0);
        ogg_stream_packetin(stream, &packet);
        if (count % 4 == 0 || packet.e_o_s) {
            append_pages(ogg, stream);
        }
    }
    vorbis_block_clear(&block);
}

void append_ogg(test_bytes *ogg, int channels, int rate, int frames)
{
    vorbis_info info;
    vorbis_dsp_state encoder;
    ogg_stream_state stream;
    vorbis_info_init(&info);
    assert_int_equal(vorbis_encode_init_vbr(&info, channels, rate, 0.8f), 0);
    assert_int_equal(vorbis_analysis_init(&encoder, &info), 0);
    ogg_stream_init(&stream, (int)ogg->size);
    append_headers(ogg, &stream, &encoder);

    float **samples = vorbis_analysis_buffer(&encoder, frames);
    for (int channel = 0; channel < channels; channel++) {
        for (int i = 0; i < frames; i++) {
            samples[channel][i] = (float)sine_at((channel ? 1000.0 : 440.0) / rate, i);
        }
    }
    vorbis_analysis_wrote(&encoder, frames);
    vorbis_analysis_wrote(&encoder, 0);
    append_packets(ogg, &stream, &encoder);

    ogg_stream_clear(&stream);
    vorbis_dsp_clear(&encoder);
    vorbis_info_clear(&info);
}
