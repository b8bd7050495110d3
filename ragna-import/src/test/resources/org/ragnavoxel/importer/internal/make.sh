#!/bin/sh
# Writes the files in this folder with FFmpeg and sox. Each holds sines at 48,000 Hz, unless it says otherwise.
set -e
left='sin(2*PI*440*t)/2'
stereo="$left|sin(2*PI*1000*t)/4"
surround="$left|0|sin(2*PI*700*t)/2|0|0|sin(2*PI*1000*t)/2:c=5.1"

# save FILE CHANNELS SECONDS [OPTION...]
save() {
    file=$1 source="aevalsrc=$2:s=48000:d=$3"
    shift 3
    ffmpeg -v error -nostdin -y -f lavfi -i "$source" "$@" -fflags +bitexact -flags:a +bitexact "$file"
}

save stereo.mp3 "$stereo" 0.5 -b:a 96k
save stereo.opus "$stereo" 0.5 -b:a 64k
save stereo.webm "$stereo" 0.5 -b:a 64k
save stereo.m4a "$stereo" 0.5 -b:a 160k -aac_pns 0 -aac_is 0 -aac_tns 0
save stereo.flac "$stereo" 0.2 -sample_fmt s16 -metadata_header_padding 0
save alac.m4a "$stereo" 0.05 -c:a alac -sample_fmt s16p
save stereo.aiff "$stereo" 0.05
save rf64.wav "$stereo" 0.05 -rf64 always
save mulaw.wav "$stereo" 0.05 -c:a pcm_mulaw
save adpcm.wav "$stereo" 0.05 -c:a adpcm_ima_wav
save cover.ogg "$stereo" 0.5 -f lavfi -i color=s=16x16:d=0.04 -c:a libvorbis -c:v libtheora
save surround.ogg "$surround" 0.2 -c:a libvorbis
save five.ogg "$left|0|sin(2*PI*700*t)/2|0|sin(2*PI*1000*t)/2:c=5.0" 0.2 -c:a libvorbis
save surround.opus "$surround" 0.2
save surround.flac "$surround" 0.05 -sample_fmt s16 -metadata_header_padding 0
save silence.flac '0|0' 30 -sample_fmt s16 -frame_size 32768 -metadata_header_padding 0
save tagged.mp3 "$stereo" 1 -b:a 32k -write_id3v1 1 -metadata title=One -write_xing 0
save mono.mp3 "$left" 1 -b:a 16k -ar 22050 -write_xing 0
save alac.caf "$stereo" 0.05 -c:a alac -sample_fmt s16p
save late.mka "$stereo" 0.05 -c:a alac -sample_fmt s16p -output_ts_offset 10
save mono.ac3 "$left" 0.25 -b:a 32k
save mono.ts "$left" 0.5 -b:a 32k
save - "$left" 0.01 -f aiff | cat >unsized.aiff
save - "$left" 0.01 -f w64 | cat >unsized.w64
save - "$left" 0.01 -f wav -rf64 always | cat >unsized.rf64
sox -V1 -n -r 8000 -e gsm-full-rate gsm.wav synth 0.04 sine 440
sox -V1 -n -r 48000 -b 16 -t w64 - synth 0.01 sine 440 | cat >piped.w64
sox -V1 -n -r 48000 -b 16 -t aiff - synth 0.01 sine 440 | cat >piped.aiff
