import type { DeliveryTest, Destination } from "../../../contracts/app/integrations.ts";
import type { ChannelField } from "../../../contracts/channels.ts";
import type { LargeContent } from "../../../contracts/files.ts";
import { integrationLimits } from "../../../contracts/limits.ts";
import { saidIn, say, sentences, worded } from "../../../contracts/said.ts";
import { newId } from "../../../kernel/ids.ts";
import type { JsonObject } from "../../../kernel/json.ts";
import type { BusinessCall, BusinessServices, Call } from "../../../kernel/services.ts";
import type { Reader } from "../../../kernel/store/store.ts";
import type { DeliveryOutcome } from "../../../ports/call-failure.ts";
import { audit } from "../../audit/index.ts";
import {
  type DestinationHandlers,
  type DestinationRequest,
  destinationHandlers,
  refOf,
} from "../destination-routes.ts";
import {
  type DestinationType,
  findDestination,
  listDestinations,
  loadForChange,
  type Sender,
  type StoredDestination,
} from "../destinations.ts";
import { callNextSoon, isHanging, noteAttempt } from "../health.ts";

/** What a channel that carries files is handed. */
export interface FileParcel {
  /** The same for every attempt, so that a receiver can recognise a repeat. Letters, digits, `_` and `-`. */
  deliveryId: string;
  /** Facts about the file, such as `type`, `processId`, `externalId` and `metadata`. */
  fields: JsonObject;
  document?: { fileName: string; mimeType: string; sha256?: string; bytes: Uint8Array | LargeContent } | undefined;
}

/** The facts about a destination that may leave through MCP. */
export interface BareDestination {
  identifier: string;
  subTenant: string | null;
}

interface ChannelFacts {
  field: ChannelField;
  /** Describes the field by which a request names a destination of this channel. */
  description: string;
  /** The name of the step that delivers through it. */
  step: string;
}

interface ChannelDeclaration<Parcel, Result, Input extends Destination, Stored extends StoredDestination, Created>
  extends ChannelFacts {
  destinations: DestinationType<Input, Stored>;
  timeoutMs: number;
  /** One attempt. Whatever the receiver or the network does is an outcome, not an error. */
  send: (services: BusinessServices, destination: Stored, parcel: Parcel, timeoutMs: number) => Promise<Result>;
  /** What the test button sends. */
  testParcel: (call: BusinessCall, destination: Stored, deliveryId: string) => Parcel;
  /** Harmless to lose or to repeat. While a destination hangs, this must get an answer before a delivery is risked. */
  probeParcel?: (deliveryId: string) => Parcel;
  /** Gives what the form shows once, such as a secret. It is `addPlainly` if there is nothing to show. */
  create: (call: BusinessCall, input: Input) => Promise<Created>;
}

export interface Channel<Parcel = never, Result = unknown> extends ChannelFacts {
  /** What tools and the audit log call its destinations, such as `mail_server`. */
  kind: string;
  /** What messages call one. */
  singular: string;
  /** The one that this sender's deliveries would use. */
  find: (reader: Reader, sender: Sender, identifier: string) => Promise<BareDestination | undefined>;
  /** Those that the caller may read, in the order of their identifiers. */
  list: (call: Call) => Promise<BareDestination[]>;
  /** Makes one attempt, whatever the destination's health. */
  deliver: (
    services: BusinessServices,
    sender: Sender,
    identifier: string,
    parcel: Parcel,
    timeoutMs?: number,
  ) => Promise<Result | (DeliveryOutcome & { state: "refused" | "retry" })>;
}

export interface ChannelHandlers<View, Created> extends DestinationHandlers<View, Created> {
  test: (request: DestinationRequest) => Promise<DeliveryTest>;
}

const bare = ({ identifier, subTenant }: StoredDestination): BareDestination => ({ identifier, subTenant });

/** The request's field, its check, the delivery step, retries, health, route handlers and the listing follow from this. */
export function defineChannel<
  Parcel,
  Result extends DeliveryOutcome,
  Input extends Destination,
  Stored extends StoredDestination,
  Created,
>(
  declaration: ChannelDeclaration<Parcel, Result, Input, Stored, Created>,
): Channel<Parcel, Result> & { handlers: ChannelHandlers<Input, Created> } {
  const { field, description, step, destinations, send, probeParcel } = declaration;
  const { singular, records } = destinations;

  /** A test that gets through ends an outage at once. One that fails tells nothing that a delivery would not. */
  async function test(call: BusinessCall, destination: Stored): Promise<DeliveryTest> {
    const parcel = declaration.testParcel(call, destination, newId("test", call.clock.now()));
    const outcome = await send(call, destination, parcel, integrationLimits.testMs);
    const { state, message, said } = outcome;
    await call.store.transact(async (transaction) => {
      audit(transaction, call.actor, { action: `${records.name}.test`, target: destination.identifier, result: state });
      if (state === "delivered") await noteAttempt(call, transaction, { ...destination, kind: records.name }, outcome);
    });
    if (state === "delivered") await callNextSoon(call, destination.tenantId);
    return { state, message, said };
  }

  return {
    field,
    description,
    step,
    kind: records.name,
    singular,
    handlers: {
      ...destinationHandlers(destinations, declaration.create),
      test: async (request) => test(request.call, await loadForChange(request.call, destinations, refOf(request))),
    },
    async find(reader, sender, identifier) {
      const stored = await findDestination(reader, destinations, sender, identifier);
      return stored && bare(stored);
    },
    list: async (call) => (await listDestinations(call, destinations)).map(bare),
    async deliver(services, sender, identifier, parcel, timeoutMs = declaration.timeoutMs) {
      const stored = await findDestination(services.store, destinations, sender, identifier);
      if (!stored)
        return { state: "refused", cause: "setup", ...worded(say("noDestination", { singular, name: identifier })) };
      if (probeParcel && (await isHanging(services.store, { ...stored, kind: records.name }))) {
        const probe = await send(services, stored, probeParcel(newId("test", services.clock.now())), timeoutMs);
        if (probe.state === "unknown") {
          return {
            state: "retry",
            isSilent: true,
            ...worded(sentences(say("failsTest", { singular }), saidIn(probe))),
          };
        }
      }
      return send(services, stored, parcel, timeoutMs);
    },
  };
}
