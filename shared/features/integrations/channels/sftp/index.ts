import { sftpLimits } from "../../../../contracts/limits.ts";
import { mapTexts, saidIn, worded } from "../../../../contracts/said.ts";
import { addPlainly } from "../../destination-routes.ts";
import { hideSecrets } from "../../secrets.ts";
import { defineChannel, type FileParcel } from "../channel.ts";
import { openSshSecrets, sftpServers } from "./sftp-servers.ts";

export const sftpChannel = defineChannel({
  field: "sftpServer",
  description: "The identifier of the SFTP server that gets the documents.",
  step: "upload",
  destinations: sftpServers,
  create: addPlainly(sftpServers),
  timeoutMs: sftpLimits.uploadMs,
  testParcel: (_call, _server, deliveryId): FileParcel => ({ deliveryId, fields: {} }),

  async send(services, server, { deliveryId, document }: FileParcel, timeoutMs) {
    const { tenantId, host, port, hostKey, folder, username } = server;
    const secrets = await openSshSecrets(services, tenantId, server);
    const account = { ...secrets, host, port, hostKey, folder, username };
    const outcome = await services.sftp.upload(account, { deliveryId, file: document }, timeoutMs, services.cutOff);
    const hide = (text: string): string => hideSecrets(text, secrets.password ? [secrets.password] : []);
    return { ...outcome, ...worded(mapTexts(saidIn(outcome), hide)) };
  },
});
