package sink

var texts = []Sink{
	provider(SMS, "api.twilio.com", `twilio|messageresource`),
	provider(SMS, "rest.nexmo.com", `vonage\w*|nexmo`),
	provider(SMS, "rest.messagebird.com", `messagebird`),
	provider(SMS, "api.plivo.com", `plivo`),
	provider(SMS, "api.telnyx.com", `telnyx`),
	provider(SMS, "sns.amazonaws.com", `client-sns|sns|snsclient|amazonsns\w*|i?amazonsimplenotificationservice\w*`),
}
