// The race: curvecraft and its peers, a trial for each operation on each curve.
import { sha256 } from '@noble/hashes/sha2.js';
import {
  race as heatOf,
  type Library,
  type Standings,
  webCrypto,
  withGroup,
} from 'curvecraft/bench';
import { noble } from '../../../js/bench/peers/noble.js';
import { offers, RACED, type Raced } from '../catalogue.js';
import { download, type Emit } from '../protocol.js';
import {
  BATCH,
  type Extra,
  type Heat,
  OPERATIONS,
  type Operation,
  type RaceOrder,
  runnersWith,
} from '../race/model.js';
import { type Entry, measureAll, type Update } from './budget.js';
import { openTuned } from './tuned.js';

/** A heat's share of the budget, in milliseconds. */
const EACH = 3000;

/** Each is downloaded only if it is chosen. */
const EXTRAS: Record<Extra, (name: Raced) => Promise<Library | undefined>> = {
  async libsodium(name) {
    return (await download(() => import('../../../js/bench/peers/libsodium.js'))).libsodium(name);
  },
  async 'tiny-secp256k1'(name) {
    const loaded = await download(() => import('../../../js/bench/peers/tiny-secp256k1.js'));
    return loaded.tinySecp256k1(name, sha256);
  },
};

/** Races each operation on each curve that has it. */
export function race({ curves, operations, peers, rounds }: RaceOrder, emit: Emit<Update<Heat>>) {
  const entry = (name: Raced, operation: Operation): Entry<Standings, Heat> => ({
    async prepare() {
      const curve = await openTuned(name);
      const rivals: Record<string, Library | undefined> = {
        noble: noble(name),
        webcrypto: await webCrypto(curve),
      };
      for (const peer of peers) rivals[peer] = await EXTRAS[peer](name);
      const trial = await heatOf(withGroup(curve), operation, rivals, { rounds, items: BATCH });
      return { trial, kernels: curve.backend().kernels };
    },
    describe: (standings) => ({
      doing: `${RACED[name]}: ${OPERATIONS[operation]}`,
      result: { ...standings, curve: name, operation, entered: runnersWith(peers) },
    }),
  });
  const entries = curves.flatMap((name) =>
    operations.filter((each) => offers(name, each)).map((each) => entry(name, each)),
  );
  return measureAll(entries, EACH, emit);
}
