import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** A ref for an element, and that element's inner size in CSS pixels: 0 until it is laid out. */
export function useSize<T extends HTMLElement>() {
  const element = useRef<T>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const watched = element.current as T;
    function measure() {
      const { clientWidth: width, clientHeight: height } = watched;
      setSize((old) => (old.width === width && old.height === height ? old : { width, height }));
    }
    // Waiting a frame keeps a chart that sets its own height from looping the observer.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(watched);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, size] as const;
}
