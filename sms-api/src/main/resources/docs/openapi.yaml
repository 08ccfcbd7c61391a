# Written by hand. DescriptionsIT holds it to the controllers and to real answers, and reads each "Roles:".
# GeneratorRulesTest keeps out the forms from which openapi-generator makes a broken client, and says why.
openapi: '3.1.0'

info:
  title: SMS Relay
  version: '0.2.0'
  description: >-
    Sends SMS now or later, through a platform or a phone. [asyncapi.yaml](asyncapi.yaml) describes the same through
    RabbitMQ. Aliyun's own clients are answered at `/`, in the shapes that Aliyun documents, which are not repeated
    here. A team's member may call only the routes that say so, and reaches only the team's own things. A query parameter that
    a route does not list is refused.
  license: {name: Apache License 2.0, identifier: Apache-2.0}

servers: [{url: /}]

security: [{key: []}]

paths:
  /v1/messages:
    post:
      tags: [Messages]
      operationId: send
      summary: Send now or later
      description: >-
        Roles: sender, clerk, admin, also in a team. After a 503 or a lost answer, repeat it under the same `Idempotency-Key`, which holds for
        7 days.
      parameters: [{$ref: '#/components/parameters/idempotencyKey'}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/SendRequest'}}}}
      responses:
        '202':
          description: RabbitMQ has confirmed every message, or the list is stored and waits for approval.
          headers: {Idempotent-Replayed: {description: '`true` if the key had been used for this before.', schema: {type: string}}}
          content: {application/json: {schema: {$ref: '#/components/schemas/Accepted'}}}
        default: {$ref: '#/components/responses/Problem'}
    get:
      tags: [Messages]
      operationId: listMessages
      summary: List messages
      description: 'Roles: sender, clerk, operator, admin, also in a team. A sender sees only its own.'
      parameters:
        - {$ref: '#/components/parameters/to'}
        - {$ref: '#/components/parameters/status'}
        - {$ref: '#/components/parameters/reference'}
        - {$ref: '#/components/parameters/vendorId'}
        - {$ref: '#/components/parameters/sender'}
        - {$ref: '#/components/parameters/since'}
        - {$ref: '#/components/parameters/until'}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses:
        '200':
          description: A page, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [messages, next]
                properties:
                  messages: {type: array, items: {$ref: '#/components/schemas/Message'}}
                  next: {$ref: '#/components/schemas/Next'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/messages/export:
    get:
      tags: [Messages]
      operationId: exportMessages
      summary: Export messages
      description: 'Roles: sender, clerk, operator, admin, also in a team.'
      parameters:
        - {$ref: '#/components/parameters/to'}
        - {$ref: '#/components/parameters/status'}
        - {$ref: '#/components/parameters/reference'}
        - {$ref: '#/components/parameters/vendorId'}
        - {$ref: '#/components/parameters/sender'}
        - {$ref: '#/components/parameters/since'}
        - {$ref: '#/components/parameters/until'}
        - {$ref: '#/components/parameters/language'}
      responses:
        '200': {description: Every match., content: {text/csv: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/messages/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      tags: [Messages]
      operationId: getMessage
      summary: Look up a message
      description: 'Roles: sender, clerk, operator, admin, also in a team.'
      responses:
        '200':
          description: The message.
          content: {application/json: {schema: {$ref: '#/components/schemas/Message'}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/messages/{id}/cancel:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      tags: [Messages]
      operationId: cancelMessage
      summary: Cancel a message
      description: 'Roles: sender, clerk, operator, admin, also in a team.'
      responses:
        '200':
          description: The message.
          content: {application/json: {schema: {$ref: '#/components/schemas/Message'}}}
        '409': {$ref: '#/components/responses/Problem', description: 'A channel has it, or it has ended.'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/messages/{id}/reschedule:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      tags: [Messages]
      operationId: rescheduleMessage
      summary: Move a message to another time
      description: >-
        Roles: sender, clerk, operator, admin, also in a team. The message keeps its id, its text and the length of its validity,
        and takes from the budget of its new month. It can be moved 100 times, unless it is a code.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [sendAt]
              properties:
                sendAt: {type: string, description: 'ISO 8601; without an offset, in `sms.time-zone`. From a minute ago, which means now, to 366 days after its acceptance.'}
      responses:
        '200':
          description: The message.
          content: {application/json: {schema: {$ref: '#/components/schemas/Message'}}}
        '409': {$ref: '#/components/responses/Problem', description: 'A channel has it, or it has ended.'}
        '503': {$ref: '#/components/responses/Problem', description: 'It awaits approval, or no dispatcher has recorded it yet.'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/messages/cancel:
    post:
      tags: [Messages]
      operationId: cancelByReference
      summary: Cancel the waiting messages with a label
      description: 'Roles: sender, clerk, operator, admin, also in a team.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [reference]
              properties:
                reference: {type: string, maxLength: 200}
                sender:
                  $ref: '#/components/schemas/Name'
                  description: 'For an operator or admin. Default: the key''s name.'
              unevaluatedProperties: false
      responses:
        '200':
          description: Messages that are in no list yet are cancelled later, and not counted.
          content:
            application/json: {schema: {type: object, required: [cancelled], properties: {cancelled: {type: integer}}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/verifications:
    post:
      tags: [Verifications]
      operationId: startVerification
      summary: Send a random code
      description: >-
        Roles: sender, admin, also in a team. A number gets 1 a minute, 5 an hour and 10 a day; a further one gets 429 `too_many_codes`.
        A number that has never approved a code may also get 429 `too_many_codes_from_address` or `code_flood`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [to, template]
              properties:
                to: {$ref: '#/components/schemas/Recipient'}
                template: {$ref: '#/components/schemas/Name', description: Of the kind `otp`.}
                params: {$ref: '#/components/schemas/Params', description: Those other than the code.}
                clientIp: {type: string, maxLength: 64, description: The end user's IPv4 or IPv6 address.}
              unevaluatedProperties: false
      responses:
        '202':
          description: It replaces any earlier code.
          content:
            application/json:
              schema:
                type: object
                required: [id, expiresAt]
                properties:
                  id: {type: string, description: The message's id.}
                  expiresAt: {type: string, format: date-time}
                  sendAt: {type: string, format: date-time, description: Present if the code is deferred in a burst.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/verifications/check:
    post:
      tags: [Verifications]
      operationId: checkVerification
      summary: Check a code
      description: 'Roles: sender, admin, also in a team.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [to, template, code]
              properties:
                to: {$ref: '#/components/schemas/Recipient'}
                template: {$ref: '#/components/schemas/Name'}
                code: {type: string, maxLength: 32}
              unevaluatedProperties: false
      responses:
        '200':
          description: A code is approved once, and locked after 5 wrong tries.
          content:
            application/json:
              schema:
                type: object
                required: [status]
                properties: {status: {type: string, enum: [approved, wrong, expired, locked]}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/verifications/stats:
    get:
      tags: [Verifications]
      operationId: getVerificationStats
      summary: Count codes and their approvals
      description: 'Roles: sender, clerk, operator, admin, also in a team. A sender sees only its own.'
      parameters:
        - {name: days, in: query, description: 'Ending today, in `sms.time-zone`.', schema: {type: integer, minimum: 1, maximum: 366, default: 7}}
        - {name: sender, in: query, schema: {type: string}}
        - {name: channel, in: query, schema: {type: string}}
      responses:
        '200':
          description: The same codes in four groupings. Those that no channel took are left out.
          content:
            application/json:
              schema:
                type: object
                required: [total, days, channels, carriers, senders]
                properties:
                  total: {$ref: '#/components/schemas/CodeApprovals'}
                  days: {type: array, items: {$ref: '#/components/schemas/CodeApprovals'}}
                  channels: {type: array, items: {$ref: '#/components/schemas/CodeApprovals'}}
                  carriers: {type: array, items: {$ref: '#/components/schemas/CodeApprovals'}, description: A number of no known carrier counts under its region.}
                  senders: {type: array, items: {$ref: '#/components/schemas/CodeApprovals'}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/floods:
    get:
      tags: [Verifications]
      operationId: listFloods
      summary: List the senders whose codes to new numbers are slowed
      description: 'Roles: operator, admin, also in a team.'
      responses:
        '200':
          description: By sender.
          content:
            application/json:
              schema:
                type: object
                required: [floods]
                properties:
                  floods:
                    type: array
                    items:
                      type: object
                      required: [sender, since, requests, judged, approved]
                      properties:
                        sender: {type: string}
                        since: {type: string, format: date-time}
                        requests: {type: integer, description: 'For new numbers in the last three minutes, refused ones included.'}
                        judged: {type: integer, description: The codes that showed the flood.}
                        approved: {type: integer, description: Of those.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/floods/{sender}/end:
    parameters: [{name: sender, in: path, required: true, schema: {type: string}}]
    post:
      tags: [Verifications]
      operationId: endFlood
      summary: Send all of a sender's codes again
      description: 'Roles: operator, admin, also in a team. A sender that is not slowed gets 404.'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                pause: {type: string, default: 15m, description: 'How long it is not slowed again, up to 24h.'}
              unevaluatedProperties: false
      responses:
        '200':
          description: It is no longer slowed.
          content:
            application/json:
              schema:
                type: object
                required: [sender, pausedUntil]
                properties:
                  sender: {type: string}
                  pausedUntil: {type: string, format: date-time}
        default: {$ref: '#/components/responses/Problem'}

  /v1/batches:
    post:
      tags: [Batches]
      operationId: uploadBatch
      summary: Send to each row of a spreadsheet
      description: 'Roles: sender, clerk, admin, also in a team.'
      parameters: [{$ref: '#/components/parameters/idempotencyKey'}]
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file, template]
              properties:
                file: {type: string, format: binary, description: 'CSV, xlsx or xls, of up to 200,000 rows and 20 MB.'}
                template: {$ref: '#/components/schemas/Name'}
                sendAt: {$ref: '#/components/schemas/LocalTime'}
                expiresAt: {$ref: '#/components/schemas/LocalTime'}
                preview: {type: boolean, description: True stores and sends nothing.}
                previewId: {type: string, description: Refuses with 409 unless it comes to what that preview showed.}
                skipAlreadySent: {type: boolean, description: Leaves out rows that had the same text within a day.}
                strict: {$ref: '#/components/schemas/Strict'}
                numberColumn: {type: string, description: The heading or letter of the numbers' column.}
                sheet: {type: string}
                encoding: {type: string, description: A CSV's charset.}
              patternProperties:
                '^column\.': {type: string, description: '`column.NAME` is the heading or letter of the parameter `NAME`.'}
      responses:
        '200':
          description: A preview.
          content: {application/json: {schema: {$ref: '#/components/schemas/BatchUpload'}}}
        '202':
          description: The whole batch is stored.
          headers: {Idempotent-Replayed: {description: '`true` if the key had been used for this before.', schema: {type: string}}}
          content: {application/json: {schema: {$ref: '#/components/schemas/BatchUpload'}}}
        default: {$ref: '#/components/responses/Problem'}
    get:
      tags: [Batches]
      operationId: listBatches
      summary: List batches
      description: 'Roles: sender, clerk, operator, admin, also in a team. A sender sees only its own.'
      parameters: [{$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses:
        '200':
          description: A page, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [batches, next]
                properties:
                  batches: {type: array, items: {$ref: '#/components/schemas/Batch'}}
                  next: {$ref: '#/components/schemas/Next'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/batches/outline:
    post:
      tags: [Batches]
      operationId: outlineFile
      summary: Show how a file's first rows are read
      description: 'Roles: sender, clerk, admin, also in a team. It stores and sends nothing.'
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: {type: string, format: binary}
                template: {$ref: '#/components/schemas/Name'}
                sheet: {type: string}
                encoding: {type: string}
      responses:
        '200':
          description: Up to 8 rows of up to 100 columns.
          content:
            application/json:
              schema:
                type: object
                required: [sheets, sheet, encoding, garbled, headerRow, columns, rows]
                properties:
                  sheets: {type: array, items: {type: string}, description: Those that have numbers.}
                  sheet: {type: string}
                  encoding: {type: [string, 'null']}
                  garbled: {type: boolean}
                  headerRow: {type: integer, description: 0 if there is none.}
                  columns:
                    type: array
                    items:
                      type: object
                      required: [letter, heading, numbers, param]
                      properties:
                        letter: {type: string}
                        heading: {type: string}
                        numbers: {type: boolean, description: Whether it holds mobile numbers.}
                        param: {type: [string, 'null'], description: The parameter that it is headed by.}
                  rows:
                    type: array
                    items:
                      type: object
                      required: [row, cells]
                      properties: {row: {type: integer}, cells: {type: array, items: {type: string}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/batches/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      tags: [Batches]
      operationId: getBatch
      summary: Follow a batch
      description: 'Roles: sender, clerk, operator, admin, also in a team.'
      responses:
        '200':
          description: The batch.
          content: {application/json: {schema: {$ref: '#/components/schemas/Batch'}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/batches/{id}/cancel:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      tags: [Batches]
      operationId: cancelBatch
      summary: Cancel the messages that no channel has
      description: 'Roles: sender, clerk, operator, admin, also in a team.'
      responses:
        '200':
          description: The batch.
          content: {application/json: {schema: {$ref: '#/components/schemas/Batch'}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/batches/{id}/result:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      tags: [Batches]
      operationId: getBatchResult
      summary: Download what became of each row
      description: 'Roles: sender, clerk, operator, admin, also in a team.'
      parameters: [{$ref: '#/components/parameters/language'}]
      responses:
        '200': {description: 'The rows, in the order of the file.', content: {text/csv: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/batches/{id}/left-out:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      tags: [Batches]
      operationId: getLeftOutRows
      summary: List the first rows that were not sent, and why
      description: 'Roles: sender, clerk, operator, admin, also in a team.'
      responses:
        '200':
          description: As in the answer to its upload.
          content: {application/json: {schema: {$ref: '#/components/schemas/Tally'}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/batches/{id}/rejected:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      tags: [Batches]
      operationId: getRejectedRows
      summary: Download the rejected rows, to correct and upload them
      description: 'Roles: sender, clerk, admin, also in a team.'
      parameters: [{$ref: '#/components/parameters/language'}]
      responses:
        '200':
          description: With their own columns, and the reason in a last one.
          content: {application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {type: string, format: binary}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/templates:
    get:
      tags: [Templates]
      operationId: listTemplates
      summary: List templates
      description: 'Roles: sender, clerk, operator, admin, also in a team.'
      responses:
        '200':
          description: Those that the caller may send.
          content:
            application/json:
              schema:
                type: object
                required: [templates, unregistered]
                properties:
                  platforms:
                    type: object
                    description: How each platform takes a template.
                    additionalProperties: {type: string, enum: [code, numbered, text]}
                  templates: {type: array, items: {$ref: '#/components/schemas/Template'}}
                  unregistered:
                    type: array
                    items:
                      type: object
                      required: [code, lastUsedAt, cause]
                      properties:
                        code: {type: string}
                        reason: {type: [string, 'null'], enum: [no_account, no_answer, not_approved, no_kind, unusable, null]}
                        cause: {type: [string, 'null']}
                        lastUsedAt: {type: string, format: date-time}
                    description: Platforms' codes that were lately refused, since no template could be learned for them.
        default: {$ref: '#/components/responses/Problem'}

  /v1/templates/{name}:
    parameters: [{$ref: '#/components/parameters/name'}]
    get:
      tags: [Templates]
      operationId: getTemplate
      summary: Look up a template
      description: 'Roles: sender, clerk, operator, admin, also in a team.'
      responses:
        '200':
          description: The template.
          content: {application/json: {schema: {$ref: '#/components/schemas/Template'}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Templates]
      operationId: putTemplate
      summary: Add or replace a template
      description: 'Roles: admin, also in a team. Past either header''s condition it answers 412.'
      parameters:
        - {name: If-None-Match, in: header, description: '`*` only adds.', schema: {type: string}}
        - {name: If-Match, in: header, description: The `ETag` of the only version to replace., schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Template'}}}}
      responses:
        '200':
          description: The template.
          content: {application/json: {schema: {$ref: '#/components/schemas/Template'}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Templates]
      operationId: deleteTemplate
      summary: Delete a template
      description: 'Roles: admin, also in a team.'
      responses:
        '204': {description: Done.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/platforms/templates:
    get:
      tags: [Templates]
      operationId: listApprovedTemplates
      summary: List what the platforms have approved, to import it
      description: 'Roles: admin.'
      responses:
        '200':
          description: Nothing is stored.
          content:
            application/json:
              schema:
                type: object
                required: [platforms]
                properties:
                  platforms:
                    type: array
                    items:
                      type: object
                      required: [name, templates, problem]
                      properties:
                        name: {type: string}
                        templates:
                          type: array
                          items:
                            type: object
                            required: [code, text, signature]
                            properties:
                              code: {type: string}
                              text: {type: string}
                              kind: {anyOf: [{$ref: '#/components/schemas/Kind'}, {type: 'null'}]}
                              signature: {type: [string, 'null']}
                        problem: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}

  /v1/replies:
    get:
      tags: [Replies]
      operationId: listReplies
      summary: List what recipients wrote back
      description: 'Roles: sender, clerk, operator, admin, also in a team. Each sees the replies to the messages that it sees.'
      parameters:
        - {$ref: '#/components/parameters/to'}
        - {name: intent, in: query, schema: {$ref: '#/components/schemas/ReplyIntent'}}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses:
        '200':
          description: A page, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [replies, next]
                properties:
                  replies: {type: array, items: {$ref: '#/components/schemas/Reply'}}
                  next: {$ref: '#/components/schemas/Next'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/replies/{id}/opt-out:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      tags: [Replies]
      operationId: optOutByReply
      summary: Stop marketing to the number of a doubtful reply
      description: 'Roles: clerk, operator, admin, also in a team.'
      responses:
        '200':
          description: The reply. An entry that its number already had is left as it is.
          content: {application/json: {schema: {$ref: '#/components/schemas/Reply'}}}
        '409': {$ref: '#/components/responses/Problem', description: Its `intent` is `none`.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/opt-outs:
    get:
      tags: [Opt-outs]
      operationId: listOptOuts
      summary: List opt-outs
      description: 'Roles: operator, admin.'
      parameters:
        - {$ref: '#/components/parameters/to'}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses:
        '200':
          description: A page, in the order of the numbers.
          content:
            application/json:
              schema:
                type: object
                required: [optOuts, next]
                properties:
                  optOuts: {type: array, items: {$ref: '#/components/schemas/OptOut'}}
                  next: {$ref: '#/components/schemas/Next'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/opt-outs/{number}:
    parameters: [{$ref: '#/components/parameters/number'}]
    put:
      tags: [Opt-outs]
      operationId: putOptOut
      summary: Stop marketing, or everything, to a number
      description: 'Roles: operator, admin.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [scope]
              properties: {scope: {type: string, enum: [marketing, all]}}
              unevaluatedProperties: false
      responses:
        '200':
          description: It holds from the next send.
          content: {application/json: {schema: {$ref: '#/components/schemas/OptOut'}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Opt-outs]
      operationId: deleteOptOut
      summary: Take a number off the list
      description: 'Roles: operator, admin.'
      responses:
        '204': {description: Done.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/messages/{id}/resolve:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      tags: [Stepping in]
      operationId: resolveMessage
      summary: Decide what became of an unknown message
      description: 'Roles: operator, admin, also in a team.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [status]
              properties: {status: {type: string, enum: [delivered, failed]}}
              unevaluatedProperties: false
      responses:
        '200':
          description: The message.
          content: {application/json: {schema: {$ref: '#/components/schemas/Message'}}}
        '409': {$ref: '#/components/responses/Problem', description: It is not `unknown`.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/messages/{id}/resend:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      tags: [Stepping in]
      operationId: resendMessage
      summary: Resend a message that failed or expired
      description: 'Roles: operator, admin, also in a team.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties: {channel: {$ref: '#/components/schemas/Channel'}}
              unevaluatedProperties: false
      responses:
        '202':
          description: It is on its way.
          content: {application/json: {schema: {$ref: '#/components/schemas/Created'}}}
        '409': {$ref: '#/components/responses/Problem', description: It cannot be resent.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/messages/resend:
    post:
      tags: [Stepping in]
      operationId: resendMessages
      summary: Resend all that failed or expired and match
      description: 'Roles: operator, admin, also in a team.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                to: {$ref: '#/components/schemas/Recipient'}
                status: {type: string, enum: [failed, expired]}
                reference: {type: string}
                vendorId: {type: string}
                sender: {type: string}
                since: {$ref: '#/components/schemas/Bound'}
                until: {$ref: '#/components/schemas/Bound'}
                channel: {$ref: '#/components/schemas/Channel'}
                preview: {$ref: '#/components/schemas/Preview'}
                previewId: {$ref: '#/components/schemas/PreviewId'}
                cursor: {type: string, description: The `next` of an earlier preview.}
              unevaluatedProperties: false
              examples: [{status: failed, preview: true}]
      responses:
        '200':
          description: A preview's `more` says that others match, and a confirmation's to repeat it.
          content:
            application/json:
              schema:
                type: object
                required: [matched, resendable, resent, segments, refused, until, more]
                properties:
                  matched: {type: integer}
                  resendable: {type: integer}
                  resent: {type: integer}
                  segments: {type: integer}
                  refused:
                    type: object
                    additionalProperties: {type: integer}
                    propertyNames: {$ref: '#/components/schemas/NoResend'}
                  until: {type: string, format: date-time}
                  more: {type: boolean}
                  previewId: {type: [string, 'null']}
                  next: {$ref: '#/components/schemas/Next'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/messages/resolve:
    post:
      tags: [Stepping in]
      operationId: resolveMessages
      summary: Resolve all unknown messages that match, after a preview
      description: >-
        Roles: operator, admin, also in a team. Ask with `preview` first, and then repeat the request with its `previewId` instead.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [status]
              properties:
                status: {type: string, enum: [delivered, failed], description: The verdict.}
                to: {$ref: '#/components/schemas/Recipient'}
                reference: {type: string}
                vendorId: {type: string}
                sender: {type: string}
                since: {$ref: '#/components/schemas/Bound'}
                until: {$ref: '#/components/schemas/Bound'}
                resend: {type: boolean, description: Also resends those that it resolves as failed.}
                channel: {$ref: '#/components/schemas/Channel'}
                preview: {$ref: '#/components/schemas/Preview'}
                previewId: {$ref: '#/components/schemas/PreviewId'}
                cursor: {type: string, description: The `next` of an earlier preview.}
              unevaluatedProperties: false
              examples: [{status: failed, resend: true, preview: true}]
      responses:
        '200':
          description: A preview has `matched`, `segments`, `previewId` and `next`, and a confirmation the other counts.
          content:
            application/json:
              schema:
                type: object
                properties:
                  matched: {type: integer}
                  segments: {type: integer}
                  resolved: {type: integer}
                  skipped: {type: integer, description: Settled otherwise since the preview.}
                  resent: {type: integer}
                  refused:
                    type: object
                    description: Why some that were resolved were not resent.
                    additionalProperties: {type: integer}
                    propertyNames: {$ref: '#/components/schemas/NoResend'}
                  previewId: {type: string}
                  next: {$ref: '#/components/schemas/Next'}
                  more: {$ref: '#/components/schemas/More'}
        '409': {$ref: '#/components/responses/Problem', description: This key has made no such preview in the last hour.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/switches:
    get:
      tags: [Stepping in]
      operationId: getSwitches
      summary: Read the switches
      description: 'Roles: operator, admin.'
      responses:
        '200':
          description: Their positions.
          content: {application/json: {schema: {$ref: '#/components/schemas/Switches'}}}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [Stepping in]
      operationId: setSwitches
      summary: Turn the platforms or the fallback on or off
      description: 'Roles: operator, admin.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                platform: {type: boolean}
                fallback: {type: boolean}
              unevaluatedProperties: false
      responses:
        '200':
          description: Their positions.
          content: {application/json: {schema: {$ref: '#/components/schemas/Switches'}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/drills:
    post:
      tags: [Stepping in]
      operationId: startDrill
      summary: Send a message that falls back to a phone
      description: 'Roles: operator, admin.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [to]
              properties: {to: {$ref: '#/components/schemas/Recipient'}}
              unevaluatedProperties: false
      responses:
        '202':
          description: It is on its way.
          content: {application/json: {schema: {$ref: '#/components/schemas/Created'}}}
        '409': {$ref: '#/components/responses/Problem', description: Nothing could fall back.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/parked:
    get:
      tags: [Stepping in]
      operationId: listParked
      summary: List what could not be processed
      description: 'Roles: operator, admin, also in a team.'
      responses:
        '200':
          description: The first 200.
          content:
            application/json:
              schema:
                type: object
                required: [total, messages]
                properties:
                  total: {type: integer}
                  messages: {type: array, items: {$ref: '#/components/schemas/Parked'}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/parked/replay:
    post:
      tags: [Stepping in]
      operationId: replayParked
      summary: Replay parked messages
      description: 'Roles: operator, admin, also in a team.'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/ParkedChoice'}}}}
      responses:
        '200':
          description: How many.
          content: {application/json: {schema: {$ref: '#/components/schemas/Counted'}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/parked/discard:
    post:
      tags: [Stepping in]
      operationId: discardParked
      summary: Discard parked messages
      description: 'Roles: operator, admin, also in a team.'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/ParkedChoice'}}}}
      responses:
        '200':
          description: How many.
          content: {application/json: {schema: {$ref: '#/components/schemas/Counted'}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/status:
    get:
      tags: [Watching]
      operationId: getStatus
      summary: Read the state of the system
      description: 'Roles: operator, admin.'
      responses:
        '200':
          description: The state now.
          content:
            application/json:
              schema:
                type: object
                required: [mode, dispatchers, switches, channels, phones, today, backlog, listsBehindSeconds, queues]
                properties:
                  mode: {$ref: '#/components/schemas/Mode'}
                  dispatchers: {type: integer}
                  switches: {$ref: '#/components/schemas/Switches'}
                  channels: {type: array, items: {$ref: '#/components/schemas/ChannelHealth'}}
                  phones: {type: array, items: {$ref: '#/components/schemas/Phone'}}
                  today: {$ref: '#/components/schemas/Counts', description: Those that went or are due today.}
                  backlog:
                    type: object
                    required: [scheduled, nextDueAt, waiting, waitingIsExact, held, heldFor]
                    properties:
                      scheduled: {type: integer}
                      nextDueAt: {type: [string, 'null'], format: date-time}
                      waiting: {type: integer, description: 'Due, or about to be tried again.'}
                      waitingIsExact: {type: boolean, description: False while some are still in RabbitMQ.}
                      held: {type: integer}
                      heldFor:
                        type: object
                        additionalProperties: {type: integer}
                        propertyNames: {$ref: '#/components/schemas/WaitingFor'}
                  listsBehindSeconds: {type: integer, description: 'How far lists and counts, `today` included, are behind the log.'}
                  queues: {type: object, additionalProperties: {type: integer}, description: 'Depths by name. A send queue counts the messages in its bulk queue and in dispatchers too.'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/stats:
    get:
      tags: [Watching]
      operationId: getStats
      summary: Count messages by the hour or day in which they went or are due
      description: 'Roles: operator, admin, also in a team.'
      parameters: [{name: period, in: query, schema: {type: string, enum: [day, month], default: day}}]
      responses:
        '200':
          description: While `complete` is false, some counts are missing.
          content:
            application/json:
              schema:
                type: object
                required: [buckets, wastedSegments, complete]
                properties:
                  buckets:
                    type: array
                    items:
                      type: object
                      required: [start, counts]
                      properties:
                        start: {type: string, format: date-time}
                        counts:
                          type: array
                          items:
                            type: object
                            required: [status, channel, count]
                            properties:
                              status: {$ref: '#/components/schemas/Status'}
                              channel: {type: [string, 'null']}
                              count: {type: integer}
                  wastedSegments:
                    type: array
                    items:
                      type: object
                      required: [platform, segments]
                      properties:
                        platform: {type: string}
                        segments: {type: integer}
                    description: Taken by a platform, and then failed.
                  complete: {type: boolean}
        default: {$ref: '#/components/responses/Problem'}

  /v1/alerts:
    get:
      tags: [Watching]
      operationId: listAlerts
      summary: List the open alerts
      description: 'Roles: operator, admin, also in a team.'
      responses:
        '200':
          description: All of them.
          content:
            application/json:
              schema:
                type: object
                required: [alerts]
                properties:
                  alerts:
                    type: array
                    items:
                      type: object
                      required: [incident, type, since, settling, title, advice, plainTitle, plainAdvice]
                      properties:
                        incident: {type: string}
                        type: {type: string}
                        since: {type: string, format: date-time}
                        title: {$ref: '#/components/schemas/Words'}
                        advice: {$ref: '#/components/schemas/Words'}
                        settling: {type: boolean, description: 'The trouble is gone, and the alert about to end.'}
                        plainTitle: {$ref: '#/components/schemas/Words'}
                        plainAdvice: {$ref: '#/components/schemas/Words', description: Without commands and settings.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/audit:
    get:
      tags: [Watching]
      operationId: listAudit
      summary: List what people changed, exported or looked up
      description: 'Roles: operator, admin, also in a team.'
      parameters:
        - {name: only, in: query, schema: {type: string, enum: [changes, lookups]}}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses:
        '200':
          description: A page, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [entries, next]
                properties:
                  entries:
                    type: array
                    items:
                      type: object
                      required: [id, at, who, keyId, action, target, detail]
                      properties:
                        id: {type: string}
                        at: {type: string, format: date-time}
                        who: {type: string}
                        team: {type: [string, 'null']}
                        keyId: {type: string}
                        action: {type: string}
                        target: {type: [string, 'null']}
                        detail: {type: object, additionalProperties: {type: string}}
                  next: {$ref: '#/components/schemas/Next'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/platforms:
    get:
      tags: [Watching]
      operationId: listPlatforms
      summary: List the platforms, and how each has lately delivered
      description: 'Roles: operator, admin.'
      responses:
        '200':
          description: In the order in which they are tried where no route matches.
          content:
            application/json:
              schema:
                type: object
                required: [platforms]
                properties:
                  platforms:
                    type: array
                    items: {$ref: '#/components/schemas/Platform'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/platforms/{name}/switch:
    parameters: [{$ref: '#/components/parameters/name'}]
    put:
      tags: [Stepping in]
      operationId: switchPlatform
      summary: Turn one platform on or off
      description: 'Roles: operator, admin.'
      requestBody: {required: true, content: {application/json: {schema: {type: object, required: ['on'], properties: {'on': {type: boolean}}, unevaluatedProperties: false}}}}
      responses:
        '200':
          description: The platform.
          content: {application/json: {schema: {$ref: '#/components/schemas/Platform'}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/platforms/{name}/prices:
    parameters: [{$ref: '#/components/parameters/name'}]
    get:
      tags: [Routing]
      operationId: getPrices
      summary: Read a platform's prices
      description: 'Roles: operator, admin.'
      responses:
        '200':
          description: Sorted by region and day.
          content: {application/json: {schema: {$ref: '#/components/schemas/PriceList'}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Routing]
      operationId: putPrices
      summary: Replace a platform's prices
      description: 'Roles: admin.'
      parameters:
        - {name: If-Match, in: header, description: The `ETag` of the only version to replace., schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/PriceList'}}}}
      responses:
        '200':
          description: Sorted by region and day.
          content: {application/json: {schema: {$ref: '#/components/schemas/PriceList'}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/routes:
    get:
      tags: [Routing]
      operationId: getRoutes
      summary: Read the routes
      description: 'Roles: operator, admin.'
      responses:
        '200':
          description: The first that matches a message is used.
          content: {application/json: {schema: {$ref: '#/components/schemas/RoutingTable'}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Routing]
      operationId: putRoutes
      summary: Replace the routes
      description: 'Roles: admin. A route that names an unknown platform, or leaves a template with no way out, is refused.'
      parameters:
        - {name: If-Match, in: header, description: The `ETag` of the only version to replace., schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/RoutingTable'}}}}
      responses:
        '200':
          description: They are in force within 2 seconds.
          content: {application/json: {schema: {$ref: '#/components/schemas/RoutingTable'}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/routes/explain:
    post:
      tags: [Routing]
      operationId: explainRoute
      summary: Show the way that a message would take now
      description: 'Roles: operator, admin. Without `template` it is about free text, whose signature `text` may give. It sends nothing.'
      requestBody: {required: true, content: {application/json: {schema: {type: object, required: [to], properties: {to: {type: string}, team: {type: string}, template: {type: string}, text: {type: string}}, unevaluatedProperties: false}}}}
      responses:
        '200':
          description: Each channel in turn.
          content: {application/json: {schema: {$ref: '#/components/schemas/Explanation'}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/reconciliation:
    get:
      tags: [Watching]
      operationId: reconcile
      summary: Hold a month's counts against each platform's own, day by day
      description: 'Roles: operator, admin.'
      parameters:
        - {name: month, in: query, description: 'One of the last 24, such as `2030-01`. Default: this one.', schema: {type: string}}
      responses:
        '200':
          description: The counts may be a minute old.
          content:
            application/json:
              schema:
                type: object
                required: [month, timeZone, countedAt, complete, platforms]
                properties:
                  month: {type: string}
                  timeZone: {type: string, description: That of our days.}
                  countedAt: {type: string, format: date-time}
                  complete: {type: boolean, description: False if our latest changes were still being counted.}
                  platforms:
                    type: array
                    items: {$ref: '#/components/schemas/Comparison'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/platforms/check:
    post:
      tags: [Watching]
      operationId: checkPlatforms
      summary: Try each platform's credentials with a free query
      description: 'Roles: operator, admin.'
      responses:
        '200':
          description: With neither `accepted` nor a `problem`, the platform has no such query.
          content:
            application/json:
              schema:
                type: object
                required: [platforms]
                properties:
                  platforms:
                    type: array
                    items: {$ref: '#/components/schemas/CredentialsCheck'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/platforms/{name}/probe:
    parameters: [{$ref: '#/components/parameters/name'}]
    post:
      tags: [Stepping in]
      operationId: probePlatform
      summary: Try a platform's credentials, and let the next message test its open breakers
      description: 'Roles: operator, admin.'
      responses:
        '200':
          description: It sends no message itself.
          content: {application/json: {schema: {$ref: '#/components/schemas/CredentialsCheck'}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/teams:
    get:
      tags: [Teams]
      operationId: listTeams
      summary: List teams
      description: 'Roles: sender, clerk, operator, admin, also in a team. A member sees only its own.'
      responses:
        '200':
          description: By name.
          content:
            application/json:
              schema:
                type: object
                required: [currency, teams]
                properties:
                  currency: {type: string}
                  teams: {type: array, items: {$ref: '#/components/schemas/Team'}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [Teams]
      operationId: addTeam
      summary: Make a team
      description: 'Roles: admin.'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: {$ref: '#/components/schemas/Name'}
                monthlyBudget: {type: [string, 'null'], examples: ['500.00']}
                approvalOver: {type: [integer, 'null'], minimum: 0, maximum: 1000000}
              unevaluatedProperties: false
      responses:
        '201':
          description: The team.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Team'
        default: {$ref: '#/components/responses/Problem'}

  /v1/teams/{name}:
    parameters: [{$ref: '#/components/parameters/name'}]
    patch:
      tags: [Teams]
      operationId: changeTeam
      summary: Change a team
      description: 'Roles: admin. Null removes a value.'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                monthlyBudget: {type: [string, 'null'], examples: ['500.00']}
                approvalOver: {type: [integer, 'null'], minimum: 0, maximum: 1000000}
              unevaluatedProperties: false
      responses:
        '200':
          description: The team.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Team'
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Teams]
      operationId: deleteTeam
      summary: Delete a team
      description: 'Roles: admin.'
      responses:
        '204': {description: Done.}
        '409': {$ref: '#/components/responses/Problem', description: 'It still has people, keys, templates, webhooks or routes.'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/approvals:
    get:
      tags: [Teams]
      operationId: listApprovals
      summary: List approvals
      description: 'Roles: clerk, operator, admin, also in a team.'
      parameters:
        - {name: state, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses:
        '200':
          description: A page, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [approvals, next]
                properties:
                  approvals: {type: array, items: {$ref: '#/components/schemas/Approval'}}
                  next: {$ref: '#/components/schemas/Next'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/approvals/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      tags: [Teams]
      operationId: getApproval
      summary: Look up an approval
      description: 'Roles: clerk, operator, admin, also in a team.'
      responses:
        '200':
          description: The approval.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Approval'
        default: {$ref: '#/components/responses/Problem'}

  /v1/approvals/{id}/approve:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      tags: [Teams]
      operationId: approve
      summary: Approve another person's send
      description: 'Roles: clerk, operator, admin, also in a team.'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {comment: {type: string, maxLength: 200}}
              unevaluatedProperties: false
      responses:
        '200':
          description: Its messages go within seconds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Approval'
        '409': {$ref: '#/components/responses/Problem', description: 'It has been decided otherwise, or has expired.'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/approvals/{id}/reject:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      tags: [Teams]
      operationId: reject
      summary: Reject a send, or withdraw one's own
      description: 'Roles: clerk, operator, admin, also in a team.'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {comment: {type: string, maxLength: 200}}
              unevaluatedProperties: false
      responses:
        '200':
          description: Its messages are recorded as cancelled.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Approval'
        '409': {$ref: '#/components/responses/Problem', description: 'It has been decided otherwise, or has expired.'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/usage:
    get:
      tags: [Teams]
      operationId: getUsage
      summary: Sum a month's messages and cost
      description: 'Roles: sender, clerk, operator, admin, also in a team. A sender sees only its own.'
      parameters:
        - {name: month, in: query, description: 'In `sms.time-zone`. Default: this one.', schema: {type: string, examples: [2030-01]}}
        - {name: by, in: query, schema: {type: string, enum: [team, sender, template, channel, day], default: sender}}
        - {name: team, in: query, schema: {type: string}}
        - {name: sender, in: query, schema: {type: string}}
        - {name: format, in: query, schema: {type: string, enum: [json, csv], default: json}}
        - {$ref: '#/components/parameters/language'}
      responses:
        '200':
          description: By the day and the price at which each attempt was handed over.
          content:
            application/json:
              schema:
                type: object
                required: [month, currency, rows, total, complete]
                properties:
                  month: {type: string}
                  currency: {type: string}
                  rows: {type: array, items: {$ref: '#/components/schemas/Usage'}}
                  total: {$ref: '#/components/schemas/Usage'}
                  complete: {type: boolean, description: False while the latest changes are being counted.}
            text/csv: {schema: {type: string}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/keys:
    get:
      tags: [Keys]
      operationId: listKeys
      summary: List keys
      description: 'Roles: admin, also in a team.'
      responses:
        '200':
          description: All of them.
          content:
            application/json:
              schema:
                type: object
                required: [keys]
                properties: {keys: {type: array, items: {$ref: '#/components/schemas/Key'}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [Keys]
      operationId: addKey
      summary: Make a key
      description: 'Roles: admin, also in a team.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: {$ref: '#/components/schemas/Name'}
                role: {$ref: '#/components/schemas/Role', default: sender}
                callbackOrigins: {type: array, items: {type: string}, maxItems: 10}
                ratePerSecond: {type: integer, minimum: 1, maximum: 100000}
                dailyLimit: {type: integer, minimum: 1, maximum: 1000000000}
                team: {$ref: '#/components/schemas/Name', description: It cannot be changed once it is set.}
                templates: {type: [array, 'null'], items: {type: string}, maxItems: 200, description: The only ones that it may send.}
                freeText: {type: [boolean, 'null'], description: 'Default: false with a team, `templates` or the role `clerk`.'}
                expiresAt: {type: [string, 'null'], description: 'A time, or its last day.'}
                accessKey: {type: boolean, description: 'Also makes an AccessKey pair, for Aliyun''s clients.'}
              unevaluatedProperties: false
              examples: [{name: shop}]
      responses:
        '201':
          description: Its secrets are shown only here.
          content:
            application/json:
              schema:
                allOf:
                  - {$ref: '#/components/schemas/Key'}
                  - type: object
                    required: [key, webhookSecret]
                    properties:
                      key: {type: string}
                      webhookSecret: {type: string}
                      accessKeySecret: {type: string}
        default: {$ref: '#/components/responses/Problem'}

  /v1/keys/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    patch:
      tags: [Keys]
      operationId: changeKey
      summary: Change a key, or move it into a team
      description: 'Roles: admin, also in a team. Null removes a value. All keys of its name move with it.'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                team: {$ref: '#/components/schemas/Name', description: It cannot be changed once it is set.}
                templates: {type: [array, 'null'], items: {type: string}, maxItems: 200, description: The only ones that it may send.}
                freeText: {type: [boolean, 'null'], description: 'Default: false with a team, `templates` or the role `clerk`.'}
                expiresAt: {type: [string, 'null'], description: 'A time, or its last day.'}
              unevaluatedProperties: false
      responses:
        '200':
          description: The key.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Key'
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Keys]
      operationId: revokeKey
      summary: Revoke a key
      description: 'Roles: admin, also in a team.'
      responses:
        '204': {description: Done.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/people:
    get:
      tags: [People]
      operationId: listPeople
      summary: List people
      description: 'Roles: admin, also in a team. A team''s admin sees only the team''s.'
      responses:
        '200':
          description: All of them, by name.
          content:
            application/json:
              schema:
                type: object
                required: [people]
                properties: {people: {type: array, items: {$ref: '#/components/schemas/Person'}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [People]
      operationId: addPerson
      summary: Add a person
      description: 'Roles: admin, also in a team. No key or other person may have the name.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: {$ref: '#/components/schemas/Name'}
                role: {type: string, enum: [clerk, operator, admin], default: clerk}
                team: {$ref: '#/components/schemas/Name'}
                freeText: {type: boolean}
                email: {type: string, maxLength: 254, description: Matches an account at the OpenID Connect provider.}
              unevaluatedProperties: false
              examples: [{name: li}]
      responses:
        '201':
          description: The link is shown only here.
          content: {application/json: {schema: {$ref: '#/components/schemas/Person'}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/people/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    patch:
      tags: [People]
      operationId: changePerson
      summary: Change a person
      description: 'Roles: admin, also in a team. Null removes a value. The last admin cannot be demoted (409).'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                role: {type: string, enum: [clerk, operator, admin]}
                freeText: {type: [boolean, 'null']}
                email: {type: [string, 'null'], maxLength: 254}
              unevaluatedProperties: false
              examples: [{role: operator}]
      responses:
        '200':
          description: As they are now.
          content: {application/json: {schema: {$ref: '#/components/schemas/Person'}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [People]
      operationId: removePerson
      summary: Remove a person
      description: 'Roles: admin, also in a team. Their sessions end. The last admin cannot be removed (409).'
      responses:
        '204': {description: Done.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/people/{id}/link:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      tags: [People]
      operationId: resetPerson
      summary: Make a new one-time link
      description: 'Roles: admin, also in a team. It removes their password and second factor, and ends their sessions.'
      responses:
        '200':
          description: The link is shown only here.
          content: {application/json: {schema: {$ref: '#/components/schemas/Person'}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/webhooks:
    get:
      tags: [Webhooks]
      operationId: listWebhooks
      summary: List webhooks
      description: 'Roles: operator, admin, also in a team.'
      responses:
        '200':
          description: All of them.
          content:
            application/json:
              schema:
                type: object
                required: [webhooks, backlogs]
                properties:
                  webhooks: {type: array, items: {$ref: '#/components/schemas/Webhook'}}
                  backlogs:
                    type: array
                    description: The receivers, callbacks included, that events wait for.
                    items:
                      type: object
                      required: [receiver, keyName, origin, waiting, since, explanation]
                      properties:
                        receiver: {type: string}
                        keyName: {type: [string, 'null']}
                        origin: {type: string}
                        waiting: {type: integer}
                        since: {type: string, format: date-time}
                        explanation: {type: [string, 'null'], description: Why its calls fail.}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [Webhooks]
      operationId: addWebhook
      summary: Add a webhook
      description: 'Roles: admin, also in a team.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [url]
              properties:
                url: {type: string, maxLength: 2000}
                team: {type: string, description: Gets only this team's events.}
                events: {$ref: '#/components/schemas/WebhookEvents'}
              unevaluatedProperties: false
      responses:
        '201':
          description: Its secret is shown only here.
          content:
            application/json:
              schema:
                allOf:
                  - {$ref: '#/components/schemas/Webhook'}
                  - {type: object, required: [secret], properties: {secret: {type: string}}}
        '409': {$ref: '#/components/responses/Problem', description: 'There are 20 already, for that team or for none.'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/webhooks/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    delete:
      tags: [Webhooks]
      operationId: deleteWebhook
      summary: Delete a webhook
      description: 'Roles: admin, also in a team.'
      responses:
        '204': {description: Done.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/webhooks/deliveries:
    get:
      tags: [Webhooks]
      operationId: listDeliveries
      summary: List the deliveries that were given up on
      description: 'Roles: operator, admin, also in a team.'
      parameters:
        - {name: status, in: query, schema: {$ref: '#/components/schemas/DeliveryStatus'}}
        - {name: receiver, in: query, schema: {type: string}}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses:
        '200':
          description: A page, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [deliveries, next]
                properties:
                  deliveries: {type: array, items: {$ref: '#/components/schemas/Delivery'}}
                  next: {$ref: '#/components/schemas/Next'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/webhooks/deliveries/{id}/replay:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      tags: [Webhooks]
      operationId: replayDelivery
      summary: Replay a failed delivery
      description: 'Roles: operator, admin, also in a team.'
      responses:
        '202':
          description: It is retried like a new event.
          content: {application/json: {schema: {$ref: '#/components/schemas/Replayed'}}}
        '409': {$ref: '#/components/responses/Problem', description: It is not `failed`.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/webhooks/{receiver}/replay:
    parameters: [{$ref: '#/components/parameters/receiver'}]
    post:
      tags: [Webhooks]
      operationId: replayDeliveries
      summary: Replay a receiver's failed deliveries
      description: 'Roles: operator, admin, also in a team.'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                preview: {$ref: '#/components/schemas/Preview'}
                previewId: {$ref: '#/components/schemas/PreviewId'}
              unevaluatedProperties: false
      responses:
        '200':
          description: A preview.
          content: {application/json: {schema: {$ref: '#/components/schemas/ReceiverReplay'}}}
        '202':
          description: Up to 10,000 of them.
          content: {application/json: {schema: {$ref: '#/components/schemas/ReceiverReplay'}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/phones:
    get:
      tags: [Phones]
      operationId: listPhones
      summary: List phones
      description: 'Roles: operator, admin.'
      responses:
        '200':
          description: All of them.
          content:
            application/json:
              schema:
                type: object
                required: [phones, bridge]
                properties:
                  phones: {type: array, items: {$ref: '#/components/schemas/Phone'}}
                  bridge:
                    type: object
                    required: [url, tlsPort, fingerprint]
                    properties:
                      url: {type: string}
                      tlsPort: {type: [integer, 'null']}
                      fingerprint: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [Phones]
      operationId: addPhone
      summary: Pair a phone
      description: 'Roles: admin.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: {$ref: '#/components/schemas/Name'}
                records: {type: boolean, default: true, description: Whether it may list and resend.}
              unevaluatedProperties: false
      responses:
        '201':
          description: Its token is shown only here.
          content:
            application/json:
              schema:
                type: object
                required: [id, name, token, pairingUrl]
                properties:
                  id: {type: string}
                  name: {type: string}
                  token: {type: string}
                  pairingUrl: {type: string}
        default: {$ref: '#/components/responses/Problem'}

  /v1/phones/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    delete:
      tags: [Phones]
      operationId: revokePhone
      summary: Revoke a phone's token
      description: 'Roles: admin.'
      responses:
        '204': {description: Done.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/erasures:
    post:
      tags: [Storage]
      operationId: erase
      summary: Erase what is held about a number, or count it
      description: 'Roles: admin. What waits for the number is cancelled. The erasure finishes by itself, also after a crash.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [to]
              properties:
                to: {$ref: '#/components/schemas/Recipient'}
                preview: {type: boolean, description: Only counts.}
                until: {type: string, format: date-time, description: 'That of a preview of the last hour, so that later messages stay. Default: now.'}
      responses:
        '200':
          description: The preview.
          content: {application/json: {schema: {$ref: '#/components/schemas/ErasureOrPreview'}}}
        '202':
          description: It has begun.
          content: {application/json: {schema: {$ref: '#/components/schemas/ErasureOrPreview'}}}
        default: {$ref: '#/components/responses/Problem'}
    get:
      tags: [Storage]
      operationId: listErasures
      summary: List the erasures
      description: 'Roles: admin.'
      parameters: [{$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses:
        '200':
          description: A page, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [erasures, next]
                properties:
                  erasures: {type: array, items: {$ref: '#/components/schemas/Erasure'}}
                  next: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}

  /v1/erasures/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      tags: [Storage]
      operationId: getErasure
      summary: See what an erasure has removed
      description: 'Roles: admin.'
      responses:
        '200':
          description: The erasure.
          content: {application/json: {schema: {$ref: '#/components/schemas/Erasure'}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/erasures/export:
    get:
      tags: [Storage]
      operationId: exportPersonalData
      summary: Export what is held about a number
      description: 'Roles: admin.'
      parameters:
        - {name: to, in: query, required: true, schema: {$ref: '#/components/schemas/Recipient'}}
        - {$ref: '#/components/parameters/language'}
      responses:
        '200':
          description: '`to`, `until` and a list for each store. Codes stay masked.'
          content:
            application/json:
              schema:
                type: object
                required: [to, until]
                additionalProperties: true
        default: {$ref: '#/components/responses/Problem'}

  /v1/months:
    get:
      tags: [Storage]
      operationId: listMonths
      summary: List the months of the log
      description: 'Roles: admin.'
      responses:
        '200':
          description: All of them.
          content:
            application/json:
              schema:
                type: object
                required: [months, retention]
                properties:
                  retention:
                    type: object
                    required: [decided, days, action]
                    properties:
                      decided: {type: boolean, description: Whether `sms.retention` is set.}
                      days: {type: [integer, 'null'], description: Null if everything is kept.}
                      action: {type: string, enum: [remove, archive]}
                  months:
                    type: array
                    items:
                      type: object
                      required: [month, events, archived]
                      properties:
                        month: {type: string}
                        events: {type: integer, description: An estimate.}
                        removed: {type: boolean, description: Dropped for its age with no archive.}
                        archived: {type: boolean}
        default: {$ref: '#/components/responses/Problem'}

  /v1/months/{month}/events:
    parameters: [{$ref: '#/components/parameters/month'}]
    get:
      tags: [Storage]
      operationId: exportMonth
      summary: Read a page of a month's events
      description: 'Roles: admin.'
      parameters: [{name: after, in: query, description: The last `_id` of the page before., schema: {type: string}}]
      responses:
        '200':
          description: One a line, in order of `_id`; empty at the end.
          content: {application/x-ndjson: {schema: {type: string}}}
        '409': {$ref: '#/components/responses/Problem', description: Its messages could still be sent.}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [Storage]
      operationId: restoreMonth
      summary: Put exported events back
      description: 'Roles: admin.'
      requestBody: {required: true, content: {application/x-ndjson: {schema: {type: string}}}}
      responses:
        '204': {description: Done.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/months/{month}/drop:
    parameters: [{$ref: '#/components/parameters/month'}]
    post:
      tags: [Storage]
      operationId: dropMonth
      summary: Drop a month that was exported
      description: 'Roles: admin.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [events]
              properties: {events: {type: integer, minimum: 1, description: How many were exported.}}
              unevaluatedProperties: false
      responses:
        '200':
          description: Call again until `done`.
          content: {application/json: {schema: {type: object, required: [done], properties: {done: {type: boolean}}}}}
        '409':
          $ref: '#/components/responses/Problem'
          description: It has another number of events, or its messages could still be sent.
        default: {$ref: '#/components/responses/Problem'}

  /v1/months/{month}/open:
    parameters: [{$ref: '#/components/parameters/month'}]
    post:
      tags: [Storage]
      operationId: openMonth
      summary: Mark a restored month as no longer archived
      description: 'Roles: admin.'
      responses:
        '204': {description: Done.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/current/rebuild:
    post:
      tags: [Storage]
      operationId: rebuildLists
      summary: Write the lists again from the log
      description: 'Roles: admin.'
      responses:
        '200':
          description: How many.
          content:
            application/json: {schema: {type: object, required: [messages], properties: {messages: {type: integer}}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/restore/release:
    post:
      tags: [Storage]
      operationId: releaseRestore
      summary: Let the messages go that a restore from a backup holds
      description: 'Roles: admin. It answers 409 until a dispatcher has been through the restored messages.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                preview: {type: boolean, description: True only counts.}
              unevaluatedProperties: false
              examples: [{preview: true}]
      responses:
        '200':
          description: An installation that was never restored gives only `waiting`.
          content:
            application/json:
              schema:
                type: object
                required: [waiting]
                properties:
                  waiting: {type: integer, description: How many messages were held when the request came.}
                  backupAt: {type: [string, 'null'], format: date-time}
                  restoredAt: {type: [string, 'null'], format: date-time}
                  releasedAt: {type: [string, 'null'], format: date-time}
                  warning: {type: [string, 'null'], description: What the backup lacks.}
        default: {$ref: '#/components/responses/Problem'}

  /phone/v1/poll:
    servers: [{url: http://127.0.0.1:8081, description: The phone bridge}]
    post:
      tags: [Phone protocol]
      operationId: poll
      summary: Send a heartbeat, and wait for tasks
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [installationId]
              properties:
                installationId: {type: string, maxLength: 64, description: Names the app's journal.}
                capacity: {type: integer, minimum: 0, description: At most 100 tasks are given.}
                otpCapacity: {type: integer, minimum: 0, description: 'Further room, for codes only.'}
                waitSeconds: {type: integer, minimum: 0, description: Cut to 30.}
                mode: {$ref: '#/components/schemas/Mode'}
                health:
                  type: object
                  properties:
                    battery: {type: integer}
                    charging: {type: boolean}
                    budgetLeft: {type: integer}
                    pausedReason: {type: [string, 'null']}
                    appVersion: {type: string}
              unevaluatedProperties: false
      responses:
        '200':
          description: Codes come first.
          content:
            application/json:
              schema:
                type: object
                required: [tasks]
                properties: {tasks: {type: array, items: {$ref: '#/components/schemas/Task'}}}
        default: {$ref: '#/components/responses/Problem'}

  /phone/v1/report:
    servers: [{url: http://127.0.0.1:8081, description: The phone bridge}]
    post:
      tags: [Phone protocol]
      operationId: report
      summary: Report on tasks
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [results]
              properties:
                results:
                  type: array
                  items:
                    type: object
                    required: [id, outcome]
                    properties:
                      id: {type: string, maxLength: 64}
                      outcome: {type: string, enum: [sent, delivered, failed, unknown, not_sent]}
                      code: {type: [string, 'null'], maxLength: 64}
                    unevaluatedProperties: false
                  maxItems: 100
              unevaluatedProperties: false
      responses:
        '200':
          description: A repeat changes nothing.
          content: {application/json: {schema: {type: object, maxProperties: 0}}}
        default: {$ref: '#/components/responses/Problem'}

  /phone/v1/records:
    servers: [{url: http://127.0.0.1:8081, description: The phone bridge}]
    get:
      tags: [Phone protocol]
      operationId: listRecords
      summary: List the newest 50 of the last 30 days
      description: With `to`, the platforms are also asked for what other programs sent to that number.
      parameters:
        - name: filter
          in: query
          schema: {type: string, enum: [platform_failed, platform_all, phone], default: platform_failed}
        - {$ref: '#/components/parameters/to'}
      responses:
        '200':
          description: '`platformMissing` says that a platform could not be asked.'
          content:
            application/json:
              schema:
                type: object
                required: [records, platformMissing]
                properties:
                  records: {type: array, items: {$ref: '#/components/schemas/PhoneRecord'}}
                  platformMissing: {type: boolean}
        default: {$ref: '#/components/responses/Problem'}

  /phone/v1/resend:
    servers: [{url: http://127.0.0.1:8081, description: The phone bridge}]
    post:
      tags: [Phone protocol]
      operationId: resendByPhone
      summary: Resend a failure by phone
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties: {id: {type: string, maxLength: 64}}
              unevaluatedProperties: false
      responses:
        '202':
          description: It is on its way.
          content: {application/json: {schema: {$ref: '#/components/schemas/Created'}}}
        '409': {$ref: '#/components/responses/Problem', description: It cannot be resent.}
        default: {$ref: '#/components/responses/Problem'}

webhooks:
  event:
    post:
      tags: [Calls to you]
      operationId: onEvent
      summary: A message changed its status
      description: Posted to each webhook and to the message's `callbackUrl`, and signed as Standard Webhooks says.
      security: []
      parameters:
        - {name: webhook-id, in: header, required: true, schema: {type: string}}
        - {name: webhook-timestamp, in: header, required: true, schema: {type: string}}
        - {name: webhook-signature, in: header, required: true, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Event'}}}}
      responses: {2XX: {description: Anything else is retried.}}
  reply:
    post:
      tags: [Calls to you]
      operationId: onReply
      summary: A recipient wrote back
      description: Posted only to the webhooks whose `events` have `reply`, and signed in the same way.
      security: []
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/ReplyEvent'}}}}
      responses: {2XX: {description: Anything else is retried.}}

components:
  securitySchemes:
    key:
      type: http
      scheme: bearer
      description: '`SMS_API_KEY`, or a key from `POST /v1/keys`. The routes under `/phone/` take only a token from `POST /v1/phones`.'
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}}
    name: {name: name, in: path, required: true, schema: {$ref: '#/components/schemas/Name'}}
    number: {name: number, in: path, required: true, schema: {$ref: '#/components/schemas/Recipient'}}
    month:
      name: month
      in: path
      required: true
      description: In UTC, such as `2030-01`.
      schema: {type: string, pattern: '^2[0-9]{3}-[0-9]{2}$'}
    receiver:
      name: receiver
      in: path
      required: true
      description: A webhook's id, or a key's for its callbacks.
      schema: {type: string}
    language:
      name: language
      in: query
      description: Words the headings, statuses and name for a person, as `Accept-Language` does for `zh`.
      schema: {type: string, enum: [zh, en]}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 50}}
    cursor: {name: cursor, in: query, description: The `next` of the page before., schema: {type: string}}
    to: {name: to, in: query, schema: {$ref: '#/components/schemas/Recipient'}}
    status: {name: status, in: query, schema: {$ref: '#/components/schemas/Status'}}
    reference: {name: reference, in: query, schema: {type: string}}
    vendorId: {name: vendorId, in: query, description: 'A platform''s own id, such as a BizId.', schema: {type: string}}
    sender: {name: sender, in: query, description: The name of a key or a person., schema: {type: string}}
    since: {name: since, in: query, schema: {$ref: '#/components/schemas/Bound'}}
    until: {name: until, in: query, schema: {$ref: '#/components/schemas/Bound'}}
    idempotencyKey:
      name: Idempotency-Key
      in: header
      description: >-
        A repeat with the same key and body gets the same ids, with their present statuses, and sends nothing more.
        Another body gets 422.
      schema: {type: string, maxLength: 255}
  responses:
    Problem:
      description: >-
        400: bad input. 401, 403: no valid key, or not its role. 404: not found. 408, 413: too slow or too large. 422:
        the idempotency key was used with another body. 429: past a limit. 503: busy, or RabbitMQ or MongoDB is away.
      headers: {Retry-After: {description: 'Seconds, with 429 and 503.', schema: {type: integer}}}
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
  schemas:
    Problem:
      description: RFC 9457.
      type: object
      required: [type, title, status, detail, code, message]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: 'Names the field and the cause, by `Accept-Language` (`zh`, `en`).'}
        code: {type: string, description: A stable name for the cause.}
        field: {type: string, description: 'The field at fault, if one is.'}
        message: {type: string, description: The same as `detail` for a person who knows no API.}

    Status:
      type: string
      enum:
        [queued, scheduled, sending, submitted, phone_pending, phone_leased, sent, delivered, failed, unknown, expired,
         cancelled, dry_run]
      description: Final are `sent`, `delivered`, `failed`, `expired`, `cancelled` and `dry_run`.

    CountsByStore:
      type: object
      description: >-
        By `messages`, `approvals`, `batch_rows`, `replies`, `verifications`, `platform_records`, `parked`, `opt_out`,
        `archived_messages` and `audit_entries`.
      additionalProperties: {type: integer}
    Erasure:
      type: object
      required: [id, state, until, by, removed, problem, finishedAt]
      properties:
        id: {type: string}
        state: {type: string, enum: [running, done]}
        until: {type: string, format: date-time}
        by: {type: [string, 'null'], description: Null if it is made again after a restore.}
        removed: {$ref: '#/components/schemas/CountsByStore'}
        problem: {type: [string, 'null'], description: 'What keeps it from finishing, such as a damaged archive.'}
        finishedAt: {type: [string, 'null'], format: date-time}
    ErasureOrPreview:
      description: A preview has `to`, `until`, `held`, `waiting` and `uncounted`. Otherwise it is an `Erasure`.
      type: object
      required: [until]
      if: {required: [held]}
      then: {required: [to, waiting, uncounted]}
      else: {$ref: '#/components/schemas/Erasure'}
      properties:
        to: {type: string}
        until: {type: string, format: date-time}
        held: {$ref: '#/components/schemas/CountsByStore'}
        waiting: {type: integer, description: The messages that would be cancelled.}
        uncounted: {type: array, items: {type: string}, description: The stores that could not be counted within 20 s.}
        id: {type: string}
        state: {type: string, enum: [running, done]}
        by: {type: [string, 'null']}
        removed: {$ref: '#/components/schemas/CountsByStore'}
        problem: {type: [string, 'null']}
        finishedAt: {type: [string, 'null'], format: date-time}
    Reason:
      type: [string, 'null']
      enum:
        [account_rejected, signature_rejected, template_rejected, message_rejected, not_delivering,
         platform_unavailable, throttled, unreachable, not_allowed, opted_out, blocked, no_answer, interrupted,
         no_receipt, unclear_receipt, phone_failed, phone_declined, phone_unclear, phone_silent, restored, too_late, resolved,
         erased, null]
      description: Why a message failed, expired or is unknown. A later version may add values.

    WaitingFor:
      type: [string, 'null']
      enum:
        [send_time, marketing_hours, worker, retry, channel, mode, restore, platform_answer, receipt, platform_query, phone,
         no_phone, same_phone, phone_report, review, null]
      description: What a message that is not final waits for. A later version may add values.

    Kind: {type: string, enum: [otp, notice, marketing]}

    Priority: {type: string, enum: [high, normal, low]}

    Mode: {type: string, enum: [live, sandbox, dry_run]}

    Role: {type: string, enum: [sender, clerk, operator, admin]}

    Name:
      type: string
      maxLength: 50
      description: Letters, digits, spaces and `- _ . @`, starting with a letter or digit.

    Recipient:
      type: string
      examples: ['13800138000']
      description: A mobile number, with or without spaces, dashes and a country code.

    E164: {type: string, pattern: '^\+[0-9]+$', examples: ['+8613800138000']}

    LocalTime:
      type: string
      examples: [2030-01-31T08:00:00+08:00]
      description: ISO 8601. Without an offset, it is in `sms.time-zone`.

    Bound:
      type: string
      examples: [2030-01-31]
      description: A time of acceptance, or a date, which covers its whole day.

    Duration: {type: string, examples: [90s], description: 'Such as `90s`, `2h` or `PT90S`.'}

    Channel: {type: string, examples: [aliyun], description: 'A platform''s name, or `phone`.'}

    Params:
      description: A value for each of the template's parameters. A number without quotes is taken too, but a code would lose its zeros.
      type: object
      additionalProperties: {type: string}

    Next: {type: [string, 'null'], description: The `cursor` of the following page; null on the last.}

    Created: {type: object, required: [id], properties: {id: {type: string, description: The new message's id.}}}

    SendRequest:
      description: Has either `template` or `text`, and at most one of `sendAt` and `delay`.
      type: object
      required: [to]
      properties:
        to:
          description: One number as a string, or a list of up to 1,000.
          if: {type: array}
          then: {items: {$ref: '#/components/schemas/Recipient'}, minItems: 1, maxItems: 1000}
          else: {$ref: '#/components/schemas/Recipient'}
        template: {$ref: '#/components/schemas/Name'}
        params: {$ref: '#/components/schemas/Params'}
        text: {type: string, maxLength: 500, description: 'For a phone, or a platform that takes whole texts. It is stored in clear, unless `kind` is `otp`.'}
        kind: {$ref: '#/components/schemas/Kind', description: 'Only with `text`, whose default is `notice`.'}
        sendAt: {$ref: '#/components/schemas/LocalTime'}
        delay: {$ref: '#/components/schemas/Duration'}
        expiresAt: {$ref: '#/components/schemas/LocalTime'}
        priority: {$ref: '#/components/schemas/Priority'}
        channel: {$ref: '#/components/schemas/Channel'}
        maxRetries: {type: integer, minimum: 0, maximum: 10, default: 3}
        callbackUrl:
          type: string
          maxLength: 2000
          description: Gets this message's events. Its origin must be listed on the key.
        reference: {type: string, maxLength: 200, description: 'Your own label, to search and cancel by.'}
        strict: {$ref: '#/components/schemas/Strict'}
        templateVersion: {type: string, description: 'The template''s `ETag`, without its quotation marks. Another gets 412.'}
      unevaluatedProperties: false
      examples: [{to: '13800138000', template: login-code, params: {code: '042917'}}]

    Accepted:
      type: object
      required: [messages]
      properties:
        approval: {$ref: '#/components/schemas/ApprovalState', description: 'Until it is approved, `messages` is empty.'}
        messages:
          type: array
          items:
            type: object
            required: [id, to, status]
            properties:
              id: {type: string}
              to: {$ref: '#/components/schemas/E164'}
              status: {$ref: '#/components/schemas/Status'}

    Message:
      description: Until a dispatcher has taken it from its queue, `to`, `text` and the other details are null.
      type: object
      required:
        [id, to, status, channel, explanation, text, segments, acceptedAt, sendAt, expiresAt, reference, resendOf,
         sender, template]
      properties:
        id: {type: string}
        to: {type: [string, 'null'], pattern: '^\+[0-9]+$', examples: ['+8613800138000']}
        status: {$ref: '#/components/schemas/Status'}
        channel: {type: [string, 'null']}
        reason: {$ref: '#/components/schemas/Reason'}
        waitingFor: {$ref: '#/components/schemas/WaitingFor'}
        explanation: {type: [string, 'null'], description: '`reason` and `waitingFor` in plain words.'}
        text: {type: [string, 'null'], description: The parameters of an `otp` template are masked.}
        segments: {type: [integer, 'null']}
        acceptedAt: {type: string, format: date-time}
        sendAt: {type: [string, 'null'], format: date-time}
        expiresAt: {type: [string, 'null'], format: date-time}
        reference: {type: [string, 'null']}
        resendOf: {type: [string, 'null']}
        resentAs: {type: [string, 'null'], description: Its latest resend.}
        sender: {type: [string, 'null']}
        template: {type: [string, 'null']}
        kind: {anyOf: [{$ref: '#/components/schemas/Kind'}, {type: 'null'}]}
        priority: {anyOf: [{$ref: '#/components/schemas/Priority'}, {type: 'null'}]}
        erased: {type: boolean, description: Present and true once its number and its text have been erased.}
        approval: {$ref: '#/components/schemas/ApprovalState', description: 'That of its batch or list. Left out of lists.'}
        vendorIds: {type: array, items: {type: string}, description: What the platforms call its attempts.}
        charges:
          type: array
          description: The attempts that count as used, at the prices of their time.
          items:
            type: object
            required: [channel, segments, perSegment, cost, undelivered]
            properties:
              channel: {$ref: '#/components/schemas/Channel'}
              segments: {type: integer}
              perSegment: {type: [string, 'null'], description: Null if the platform had no price.}
              cost: {type: [string, 'null']}
              undelivered: {type: boolean}
        events: {type: array, items: {$ref: '#/components/schemas/Step'}, description: Left out of lists.}

    Step:
      type: object
      required: [status, at, channel, code, resentAs, detail]
      properties:
        status: {$ref: '#/components/schemas/Status'}
        at: {type: string, format: date-time}
        channel: {type: [string, 'null']}
        reason: {$ref: '#/components/schemas/Reason'}
        code: {type: [string, 'null'], description: The platform's or the radio's own.}
        codeMeaning: {type: [string, 'null']}
        waitingFor: {$ref: '#/components/schemas/WaitingFor'}
        resentAs: {type: [string, 'null']}
        movedTo: {type: [string, 'null'], format: date-time}
        detail: {type: [string, 'null']}

    Event:
      description: >-
        A change of status. It comes at least once and in no fixed order: for each `id`, keep the highest `sequence`.
      type: object
      required: [id, sequence, status, channel, code, sender, reference, idempotencyKey, at]
      properties:
        id: {type: string, description: The message's id.}
        sequence: {type: integer}
        status: {$ref: '#/components/schemas/Status'}
        channel: {type: [string, 'null']}
        reason: {$ref: '#/components/schemas/Reason'}
        code: {type: [string, 'null']}
        sender: {type: string}
        reference: {type: [string, 'null']}
        idempotencyKey: {type: [string, 'null']}
        vendorId: {type: [string, 'null'], description: 'The platform''s id for this attempt, once it has given one.'}
        at: {type: string, format: date-time}

    Skipped:
      type: object
      required: [row, reason, message]
      properties:
        row: {type: integer, description: As Excel numbers it.}
        code:
          type: [string, 'null']
          enum:
            [shifted, joined, hidden, above_header, footer, empty, ruined, error, bad_date, not_text, bad_number, bad_text,
             repeated, opted_out, already_sent, null]
        reason: {type: string}
        message: {type: string, description: The same for a person who knows no API.}

    Totals:
      type: object
      required: [total, segments, rejectedCount, repeatedCount, optedOut, alreadySent]
      properties:
        total: {type: integer, description: The messages to send.}
        segments: {type: integer}
        rejectedCount: {type: integer}
        repeatedCount: {type: integer}
        optedOut: {type: integer, description: Rows that are left out for that.}
        alreadySent:
          type: integer
          description: Rows that had the same text within a day. Outside a preview, only those that were left out.

    Tally:
      allOf:
        - {$ref: '#/components/schemas/Totals'}
        - type: object
          required: [rejected, repeated, skipped]
          properties:
            rejected: {type: array, items: {$ref: '#/components/schemas/Skipped'}, maxItems: 1000}
            repeated: {type: array, items: {$ref: '#/components/schemas/Skipped'}, maxItems: 1000}
            skipped: {type: array, items: {$ref: '#/components/schemas/Skipped'}, maxItems: 1000}

    BatchUpload:
      description: A stored batch has `id` and perhaps `approval`. A preview has `previewId` and the fields after it.
      if: {required: [previewId]}
      then: {required: [samples, sendAt, expiresAt, quietUntil, phones, hasChannel]}
      else: {required: [id]}
      allOf:
        - {$ref: '#/components/schemas/Tally'}
        - type: object
          properties:
            id: {type: string}
            approval: {$ref: '#/components/schemas/ApprovalState'}
            previewId: {type: string}
            needsApproval: {type: boolean}
            cost:
              allOf:
                - {$ref: '#/components/schemas/Estimate'}
                - type: object
                  required: [budgetLeft, fitsBudget]
                  properties:
                    budgetLeft: {type: [string, 'null'], description: Null if no budget applies.}
                    fitsBudget: {type: boolean}
            hasChannel: {type: boolean, description: Whether a platform or phone is set up to carry it now.}
            samples:
              type: array
              items:
                type: object
                required: [row, to, text, segments]
                properties:
                  row: {type: integer}
                  to: {$ref: '#/components/schemas/E164'}
                  text: {type: string}
                  segments: {type: integer}
            sendAt: {type: string, format: date-time}
            expiresAt: {type: string, format: date-time}
            quietUntil: {$ref: '#/components/schemas/QuietUntil'}
            phones:
              description: When phones would finish it. Null if none may carry it.
              type: [object, 'null']
              required: [carry, count, perHour, finishAt, inTime]
              properties:
                carry: {type: boolean, description: Whether phones are its only channel now.}
                count: {type: integer}
                perHour: {type: integer}
                finishAt: {type: string, format: date-time}
                inTime: {type: boolean}

    Batch:
      allOf:
        - {$ref: '#/components/schemas/Totals'}
        - type: object
          required: [id, fileName, template, sender, acceptedAt, sendAt, expiresAt, cancelledAt, archived, pending, counts, quietUntil]
          properties:
            id: {type: string}
            fileName: {type: string}
            template: {type: string}
            sender: {type: string}
            acceptedAt: {type: string, format: date-time}
            sendAt: {type: string, format: date-time}
            expiresAt: {type: string, format: date-time}
            cancelledAt: {type: [string, 'null'], format: date-time}
            archived: {type: boolean, description: 'Its month is, and so it has no counts.'}
            pending: {type: integer, description: 'Queued, scheduled, in a call or waiting for a phone.'}
            counts: {$ref: '#/components/schemas/Counts'}
            approval: {anyOf: [{$ref: '#/components/schemas/ApprovalState'}, {type: 'null'}], description: 'While it waits, `counts` is empty.'}
            resends: {$ref: '#/components/schemas/Counts', description: The messages that resend its failures.}
            quietUntil: {$ref: '#/components/schemas/QuietUntil'}

    QuietUntil:
      description: When the marketing hours next begin, if the batch has to wait for them.
      type: [string, 'null']
      format: date-time

    Counts:
      type: object
      additionalProperties: {type: integer}
      propertyNames: {$ref: '#/components/schemas/Status'}
      description: Messages by status.

    ReplyIntent: {type: string, enum: [stop, doubtful, none], description: Whether it asks to opt out. Only `stop` does so by itself.}

    Reply:
      type: object
      required: [id, from, text, at, channel, inReplyTo, sender, team, reference, intent, optedOut]
      properties:
        id: {type: string}
        from: {$ref: '#/components/schemas/E164'}
        text: {type: string, maxLength: 1000, description: Anyone can have written it. Never treat it as markup.}
        at: {type: string, format: date-time, description: 'When it was written, if the platform tells, and otherwise when it arrived.'}
        channel: {type: string}
        inReplyTo: {type: [string, 'null'], description: The id of the message that it most likely answers.}
        sender: {type: [string, 'null'], description: Of that message.}
        team: {type: [string, 'null'], description: Of that sender.}
        reference: {type: [string, 'null'], description: Of that message.}
        intent: {$ref: '#/components/schemas/ReplyIntent'}
        optedOut: {type: [boolean, 'null'], description: Whether the number is on the opt-out list now. Null if `intent` is `none`.}

    ReplyEvent:
      description: A new reply, with the fields of `Reply`. It comes at least once under the same `id`.
      type: object
      required: [type, id, from, text, at, channel, intent, inReplyTo, sender, reference]
      properties:
        type: {type: string, const: reply}
        id: {type: string}
        from: {type: [string, 'null'], description: Null only in the list of failed deliveries.}
        text: {type: [string, 'null'], maxLength: 1000, description: Null only in the list of failed deliveries.}
        at: {type: string, format: date-time}
        channel: {type: string}
        intent: {$ref: '#/components/schemas/ReplyIntent'}
        inReplyTo: {type: [string, 'null']}
        sender: {type: [string, 'null']}
        reference: {type: [string, 'null']}

    OptOut:
      type: object
      required: [to, scope, source, by, at]
      properties:
        to: {$ref: '#/components/schemas/E164'}
        scope: {type: string, enum: [marketing, all]}
        source: {type: string, enum: [reply, operator]}
        by: {type: string, description: 'The operator''s key, or the platform that pushed the reply.'}
        at: {type: string, format: date-time}

    Template:
      description: >-
        Any further field is a platform's part, under its name; one that takes whole texts has `{}`. An answer has every default filled in.
      type: object
      required: [kind, signature, text]
      # openapi-generator's native library makes this class a HashMap, whose fields Jackson would otherwise ignore.
      x-class-extra-annotation: >-
        @com.fasterxml.jackson.annotation.JsonFormat(shape = com.fasterxml.jackson.annotation.JsonFormat.Shape.OBJECT)
        @com.fasterxml.jackson.annotation.JsonIgnoreProperties("empty")
      properties:
        name: {$ref: '#/components/schemas/Name'}
        kind: {$ref: '#/components/schemas/Kind'}
        signature: {type: string, maxLength: 32}
        text: {type: string, description: 'With `${name}` for each parameter.'}
        validFor: {$ref: '#/components/schemas/Duration'}
        fallback: {type: boolean, default: true, description: False keeps it off phones.}
        team: {type: [string, 'null'], description: 'The only team that may send it. Null shares it, and leaving it out changes nothing.'}
        warnings:
          description: Only in the answer to a save, and only if there are any. A request's are ignored.
          type: array
          items:
            type: object
            required: [code, field, detail]
            properties: {code: {type: string, enum: [no_opt_out_ending]}, field: {type: string}, detail: {type: string}}
      additionalProperties:
        type: object
        properties:
          code: {type: string, maxLength: 64, description: Where parameters go by name.}
          id: {type: string, maxLength: 64, description: Where they go by position.}
          params: {type: [array, 'null'], items: {type: string}, description: 'The parameters in the order of its `{1}`, `{2}`. Absent: as in the text.'}
      examples: [{kind: otp, signature: 星光教育, text: '验证码${code}，10分钟内有效。', aliyun: {code: SMS_1}}]

    Key:
      type: object
      required: [id, name, role, createdAt, callbackOrigins]
      properties:
        id: {type: string}
        name: {type: string}
        role: {$ref: '#/components/schemas/Role'}
        createdAt: {type: string, format: date-time}
        callbackOrigins: {type: array, items: {type: string}}
        ratePerSecond: {type: integer}
        dailyLimit: {type: integer}
        accessKeyId: {type: string}
        lastUsedAt: {type: string, format: date-time}
        team: {type: string}
        templates: {type: [array, 'null'], items: {type: string}, description: 'If present, the only ones that it may send.'}
        freeText: {type: boolean}
        expiresAt: {type: string, format: date-time}
        sentToday: {type: integer, description: Messages accepted under this key.}

    Team:
      type: object
      required: [name, monthlyBudget, approvalOver, createdAt, spent, reserved]
      properties:
        name: {type: string}
        monthlyBudget: {type: [string, 'null']}
        approvalOver: {type: [integer, 'null'], description: A person's send of more messages waits for another person.}
        createdAt: {type: string, format: date-time}
        spent: {type: string, description: 'Charged this month, codes included.'}
        reserved: {type: string, description: For this month's messages that have neither been charged nor ended.}

    Estimate:
      description: What it costs if the first platform of each message's route takes it.
      type: object
      required: [amount, currency, unpricedSegments]
      properties:
        amount: {type: string}
        currency: {type: string}
        unpricedSegments: {type: integer, description: Those that the amount leaves out.}

    ApprovalState:
      type: object
      required: [id, state, until]
      properties:
        id: {type: string}
        state: {type: string, enum: [waiting, approved, rejected, withdrawn, expired]}
        until: {type: string, format: date-time, description: When it expires unless it is decided.}

    Approval:
      allOf:
        - {$ref: '#/components/schemas/ApprovalState'}
        - type: object
          required: [team, sender, askedAt, batch, fileName, template, count, segments, cost, sendAt, expiresAt, to, samples]
          properties:
            team: {type: string}
            sender: {type: string}
            askedAt: {type: string, format: date-time}
            batch: {type: [string, 'null'], description: Null for a list. Its result has every number and text.}
            fileName: {type: [string, 'null']}
            template: {type: [string, 'null']}
            count: {type: integer}
            segments: {type: integer}
            cost: {$ref: '#/components/schemas/Estimate'}
            sendAt: {type: string, format: date-time}
            expiresAt: {type: string, format: date-time}
            to: {type: array, items: {type: string}, description: A list's numbers. Empty in a page of approvals.}
            samples: {type: array, items: {type: object, properties: {to: {type: string}, text: {type: string}}}}
            verdict:
              type: [object, 'null']
              properties:
                by: {type: string}
                at: {type: string, format: date-time}
                comment: {type: [string, 'null']}

    CodeApprovals:
      type: object
      required: [key, sent, approved, typicalSeconds]
      properties:
        key: {type: [string, 'null'], description: Null in the total.}
        sent: {type: integer}
        approved: {type: integer}
        typicalSeconds: {type: [number, 'null'], description: From the request to the approval; a geometric mean.}

    Usage:
      type: object
      required: [key, messages, segments, cost, undeliveredSegments, undeliveredCost, unpricedSegments]
      properties:
        key: {type: [string, 'null'], description: 'Null for no team, for free text, and in the total.'}
        messages: {type: integer, description: 'By channel, one that went two ways counts for each; otherwise once.'}
        segments: {type: integer, description: 'Those that a platform charged, and those that a phone sent.'}
        cost: {type: string}
        undeliveredSegments: {type: integer, description: Charged and then failed.}
        undeliveredCost: {type: string}
        unpricedSegments: {type: integer, description: Those that the cost leaves out.}

    Person:
      type: object
      required: [id, name, role, freeText, createdAt, password, totp, oidc]
      properties:
        id: {type: string}
        name: {type: string}
        role: {type: string, enum: [clerk, operator, admin]}
        team: {type: string}
        freeText: {type: boolean}
        email: {type: string}
        createdAt: {type: string, format: date-time}
        lastSignInAt: {type: string, format: date-time}
        password: {type: boolean, description: Whether they have set one.}
        totp: {type: boolean, description: Whether they have a second factor.}
        oidc: {type: boolean, description: Whether they are tied to an account at the provider.}
        linkExpiresAt: {type: string, format: date-time, description: Of a link that has not been used.}
        linkPath: {type: string, description: 'After the console''s origin, it makes the one-time link.'}

    WebhookEvents: {type: array, items: {type: string, enum: [status, reply]}, minItems: 1, default: [status]}

    Webhook:
      type: object
      required: [id, url, events, createdAt]
      properties:
        events: {$ref: '#/components/schemas/WebhookEvents'}
        id: {type: string}
        url: {type: string, description: An operator sees only its origin.}
        team: {type: string}
        createdAt: {type: string, format: date-time}

    Delivery:
      type: object
      required: [id, status, receiver, origin, calls, error, failedAt, event]
      properties:
        id: {type: string, description: Its `webhook-id`.}
        status: {$ref: '#/components/schemas/DeliveryStatus'}
        receiver: {type: string, description: 'The webhook''s id, or the key''s for a callback.'}
        origin: {type: string}
        calls: {type: integer}
        error: {type: string}
        explanation: {type: string, description: '`error` for a person.'}
        keyName: {type: [string, 'null'], description: For a callback.}
        failedAt: {type: string, format: date-time}
        event:
          description: A `ReplyEvent` if it has `type`, and otherwise an `Event`.
          type: object
          additionalProperties: true
          if: {required: [type]}
          then: {$ref: '#/components/schemas/ReplyEvent'}
          else: {$ref: '#/components/schemas/Event'}

    DeliveryStatus: {type: string, enum: [failed, replaying, delivered]}

    More: {type: boolean, description: Call again while it is true.}

    Replayed:
      type: object
      required: [replayed, more]
      properties:
        replayed: {type: integer}
        more: {$ref: '#/components/schemas/More'}

    ReceiverReplay:
      description: A preview has `count` and `previewId`, and a replay has `replayed`.
      type: object
      required: [more]
      if: {required: [count]}
      else: {required: [replayed]}
      properties:
        count: {type: integer}
        previewId: {type: [string, 'null']}
        replayed: {type: integer}
        more: {$ref: '#/components/schemas/More'}

    Parked:
      type: object
      required: [id, queue, reason, sender, messageId, body]
      properties:
        id: {type: string}
        queue: {type: string, description: 'Where it came from, and where a replay takes it.'}
        reason: {type: string}
        explanation: {type: string, description: '`reason` for a person.'}
        sender: {type: [string, 'null']}
        messageId: {type: [string, 'null']}
        body: {type: string, description: Masked.}

    ParkedChoice:
      description: Either `ids`, or `all` as true.
      type: object
      properties:
        ids: {type: array, items: {type: string}, maxItems: 200}
        all: {type: boolean}
        preview: {$ref: '#/components/schemas/Preview'}
        previewId: {$ref: '#/components/schemas/PreviewId'}
      unevaluatedProperties: false

    Counted:
      type: object
      required: [count, more]
      properties:
        count: {type: integer}
        more: {$ref: '#/components/schemas/More'}
        previewId: {type: [string, 'null']}

    Carrier: {type: string, enum: [mobile, unicom, telecom, broadnet]}

    Platform:
      type: object
      required: [name, type, templateForm, 'on', takesPushes, receiptPath, delivery, balanceProblem]
      properties:
        name: {type: string}
        type: {type: string}
        templateForm: {type: string, enum: [code, numbered, text], description: 'Whether its part of a template is `{code}`, `{id, params}` or `{}`.'}
        'on': {type: boolean, description: Its own switch.}
        takesPushes: {type: boolean, description: Whether it can push receipts to its path.}
        receiptPath: {type: [string, 'null'], description: Null except for an admin.}
        delivery: {type: array, items: {$ref: '#/components/schemas/DeliveryRate'}}
        replies:
          description: How its replies get here. Null until a dispatcher has said, which none does in a dry run.
          type: [object, 'null']
          required: [by, problem, latestAt]
          properties:
            by: {type: string, enum: [line, poll, push, none]}
            problem: {type: [string, 'null'], description: 'The code of the failure, if the latest poll failed.'}
            latestAt: {type: [string, 'null'], format: date-time, description: The time of its latest reply.}
        balance:
          description: Null if the platform tells none, or has not for a day.
          type: [object, 'null']
          required: [amount, currency, daysLeft, low, at]
          properties:
            amount: {type: string, description: 'A decimal: money, or segments if `currency` is null.'}
            currency: {type: [string, 'null']}
            daysLeft: {type: [integer, 'null'], description: 'At the rate of the last seven days, rounded up. Null while it is not falling.'}
            low: {type: boolean, description: Whether it raises an alert.}
            at: {type: string, format: date-time}
        balanceProblem: {type: [string, 'null'], description: 'The code of the failure, if the latest query failed.'}

    Comparison:
      type: object
      required: [name, measures, comparable, days, total, code, problem]
      properties:
        name: {type: string}
        measures:
          description: What the platform tells, and so all that is compared.
          type: array
          items: {type: string, enum: [messages, segments, delivered_messages, failed_messages, delivered_segments, failed_segments]}
        comparable: {type: boolean, description: 'Whether the platform gave counts, and its days are ours.'}
        days: {type: array, description: Those on which either side counted something., items: {$ref: '#/components/schemas/ComparedCounts'}}
        total: {$ref: '#/components/schemas/ComparedCounts'}
        code: {type: [string, 'null'], description: 'Why it is not comparable: `unsupported`, `removed`, `other_zone`, or the code of a failed query.'}
        problem: {type: [string, 'null'], description: 'The same in words, by `Accept-Language`.'}

    ComparedCounts:
      description: Each side has a count under the name of each measure.
      type: object
      required: [day, ours, theirs, difference]
      properties:
        day: {type: [string, 'null'], description: Null in the total.}
        ours: {type: object, additionalProperties: {type: integer}}
        theirs: {type: [object, 'null'], additionalProperties: {type: integer}}
        difference: {type: [object, 'null'], description: Theirs less ours. Null unless comparable., additionalProperties: {type: integer}}

    DeliveryRate:
      description: Of the messages that the platform accepted in the last hour.
      type: object
      required: [platform, network, sent, delivered, failed, typicalSeconds]
      properties:
        platform: {type: string}
        network: {type: string, description: 'A carrier, or else a region.'}
        sent: {type: integer, description: 'Those that have a receipt, or have had time for one.'}
        delivered: {type: integer}
        failed: {type: integer}
        typicalSeconds: {type: [number, 'null'], description: Until a delivery was recorded.}

    PriceList:
      type: object
      required: [chargedOn, prices]
      properties:
        currency: {type: string, description: '`sms.currency`.'}
        chargedOn: {type: string, enum: [submit, delivery]}
        prices:
          type: array
          maxItems: 2000
          items:
            type: object
            required: [region, perSegment]
            properties:
              region: {type: string, description: 'Such as `CN`, or `*` for wherever no other price applies.'}
              perSegment: {type: string, examples: ['0.045']}
              from: {type: string, description: 'Its first day in `sms.time-zone`. Default: today.', examples: ['2030-01-31']}
            unevaluatedProperties: false
      unevaluatedProperties: false

    RoutingTable:
      type: object
      required: [routes]
      properties:
        routes: {type: array, maxItems: 200, items: {$ref: '#/components/schemas/RoutingRule'}}
        unreached: {type: array, items: {type: integer}, description: 'In an answer: the places, from 0, of routes that no message can take now.'}
      unevaluatedProperties: false

    RoutingRule:
      type: object
      required: [use]
      properties:
        when:
          description: A message has to meet each list that is not empty, by any of its entries.
          type: object
          properties:
            regions: {type: array, items: {type: string, examples: [HK]}}
            carriers: {type: array, items: {$ref: '#/components/schemas/Carrier'}}
            prefixes: {type: array, items: {type: string, examples: ['+86138']}}
            kinds: {type: array, items: {$ref: '#/components/schemas/Kind'}}
            templates: {type: array, items: {type: string}}
            teams: {type: array, items: {type: string}}
          unevaluatedProperties: false
        use:
          type: array
          minItems: 1
          maxItems: 50
          items:
            type: object
            required: [platform]
            properties:
              platform: {type: string}
              weight: {type: integer, minimum: 0, maximum: 10000, default: 1}
            unevaluatedProperties: false
        by: {type: string, enum: [order, weight, price, delivery], default: order}
      unevaluatedProperties: false

    Explanation:
      type: object
      required: [to, region, index, platforms, phone]
      properties:
        to: {$ref: '#/components/schemas/E164'}
        region: {type: string}
        carrier: {anyOf: [{$ref: '#/components/schemas/Carrier'}, {type: 'null'}]}
        index: {type: [integer, 'null'], description: 'The place of the route that matches, from 0.'}
        route: {anyOf: [{$ref: '#/components/schemas/RoutingRule'}, {type: 'null'}]}
        platforms: {type: array, items: {$ref: '#/components/schemas/Way'}}
        phone: {$ref: '#/components/schemas/Way'}

    Way:
      type: object
      required: [platform, used, why, explanation, price]
      properties:
        platform: {$ref: '#/components/schemas/Channel'}
        used: {type: boolean}
        why:
          type: string
          enum:
            [first, failover, not_in_route, no_part, no_free_text, switched_off, platforms_off, broken, not_for_phone,
             no_phone, fallback_off, opted_out]
        explanation: {type: string}
        price: {type: [string, 'null']}
        delivery: {anyOf: [{$ref: '#/components/schemas/DeliveryRate'}, {type: 'null'}]}

    Switches:
      type: object
      required: [platform, fallback]
      properties:
        platform: {type: boolean}
        fallback: {type: boolean}

    ChannelHealth:
      type: object
      required: [name, state, breakers]
      properties:
        name: {$ref: '#/components/schemas/Channel'}
        state: {type: string, enum: [up, degraded, down, 'off', no_dispatcher, paused, offline, not_paired]}
        refusals:
          description: Null unless it refused the latest messages.
          type: [object, 'null']
          properties:
            count: {type: integer}
            reason: {$ref: '#/components/schemas/Reason'}
            code: {type: [string, 'null']}
            codeMeaning: {type: [string, 'null']}
            at: {type: string, format: date-time}
        breakers:
          type: array
          items:
            type: object
            required: [part, subject, explanation, code, openedAt, probeAt]
            properties:
              part: {type: string, enum: [platform, signature, template, delivery]}
              subject: {type: string, description: "The signature, the template's id, `mainland` or `abroad`; empty for the whole platform, or with a carrier for free text that has no signature."}
              carrier: {anyOf: [{$ref: '#/components/schemas/Carrier'}, {type: 'null'}], description: Null unless it covers only that carrier's numbers.}
              reason: {$ref: '#/components/schemas/Reason'}
              explanation: {type: string}
              code: {type: string}
              codeMeaning: {type: string}
              openedAt: {type: string, format: date-time}
              probeAt: {type: string, format: date-time}

    CredentialsCheck:
      type: object
      required: [name, accepted, problem]
      properties:
        name: {type: string}
        accepted: {type: boolean}
        problem: {type: [string, 'null']}

    Preview: {type: boolean, description: 'True changes nothing, and fixes for an hour the set that a confirmation acts on.'}

    PreviewId: {type: string, description: Acts on that preview's set and on nothing else.}

    Strict:
      type: boolean
      description: Refuses a `sendAt` that is past, and marketing that would expire before its hours.

    Words: {type: object, required: [en, zh], properties: {en: {type: string}, zh: {type: string}}}

    Phone:
      type: object
      required: [id, name, records, online, lastSeenAt, battery, charging, budgetLeft, pausedReason, appVersion]
      properties:
        id: {type: string}
        name: {type: string}
        records: {type: boolean}
        online: {type: boolean}
        lastSeenAt: {type: [string, 'null'], format: date-time}
        battery: {type: [integer, 'null']}
        charging: {type: [boolean, 'null']}
        budgetLeft: {type: [integer, 'null']}
        pausedReason: {type: [string, 'null']}
        appVersion: {type: [string, 'null']}

    Task:
      type: object
      required: [id, to, text, sendWithinSeconds, otp, mode]
      properties:
        id: {type: string}
        to: {$ref: '#/components/schemas/E164'}
        text: {type: string}
        sendWithinSeconds:
          type: integer
          description: Counted from the start of the poll. The phone does not send after that.
        otp: {type: boolean}
        mode: {$ref: '#/components/schemas/Mode'}

    NoResend:
      type: string
      enum:
        [has_the_text, opted_out,
         not_failed, unknown, resend_running, resend_succeeded, code_too_old, too_old, not_for_phone, not_allowed,
         not_for_channel, no_text, erased, budget_spent]
      description: Why a message cannot be resent.

    PhoneRecord:
      description: The number and any code are masked.
      type: object
      required: [id, to, text, status, at, channel, outside, canResend, whyNot]
      properties:
        id: {type: string}
        to: {type: string}
        text: {type: string}
        status: {$ref: '#/components/schemas/Status'}
        at: {type: string, format: date-time}
        channel: {type: [string, 'null']}
        channelTitle: {anyOf: [{$ref: '#/components/schemas/Words'}, {type: 'null'}], description: What people call the platform.}
        outside: {type: boolean, description: 'Another program sent it, on the same account.'}
        canResend: {type: boolean}
        whyNotCode: {anyOf: [{$ref: '#/components/schemas/NoResend'}, {type: 'null'}]}
        whyNot: {type: [string, 'null']}
