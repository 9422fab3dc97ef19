/** In the page: `decode(blob)` gives a clip's frames as the browser's own decoders see them, each as ImageData. */
export function clipReader() {
  const pixelsOf = (source, width, height) => {
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(source, 0, 0);
    return context.getImageData(0, 0, width, height);
  };
  const fromGif = async (blob) => {
    const decoder = new ImageDecoder({ type: blob.type, data: await blob.arrayBuffer() });
    await decoder.tracks.ready;
    const clip = { frames: [], seconds: 0, repeats: decoder.tracks.selectedTrack.repetitionCount };
    for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      clip.frames.push(pixelsOf(image, image.displayWidth, image.displayHeight));
      clip.seconds += image.duration / 1e6;
      image.close();
    }
    return clip;
  };
  const fromVideo = async (blob, fps) => {
    const video = Object.assign(document.createElement('video'), { src: URL.createObjectURL(blob), muted: true });
    const next = (type) => new Promise((resolve, reject) => Object.assign(video, { [type]: resolve, onerror: reject }));
    await next('onloadeddata');
    const clip = { frames: [], seconds: video.duration };
    for (let time = 0.5 / fps; time < video.duration; time += 1 / fps) {
      video.currentTime = time;
      await next('onseeked');
      clip.frames.push(pixelsOf(video, video.videoWidth, video.videoHeight));
    }
    return clip;
  };
  window.decode = (blob, fps) => (blob.type === 'image/gif' ? fromGif(blob) : fromVideo(blob, fps));
  /** The mean difference of their colours, out of 255. */
  window.apart = ({ data: a }, { data: b }) =>
    a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) / (a.length * 0.75);
}
