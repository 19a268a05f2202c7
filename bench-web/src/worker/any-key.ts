// A download of its own, since this function brings every curve with it.
export { importKey } from 'curvecraft/keys';
